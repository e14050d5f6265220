from itertools import product

import pytest

from building import SANITIZED, Kit, assert_answers, compile_program, driver_for, write_kit
from curvewright import check, gen_curve, kummer_surface, load_curve
from curvewright.families.protocols.kummer import OnKummerSurface
from curvewright.families.registry import family_of
from curvewright.formats.kit_json import read_spec
from curvewright.reference.protocols.kummer import kummer_exchange
from curvewright.runners.cross_check import run_cases
from curvewright.suites.kummer import kummer_cases
from curvewright.support.seeds import Stream
from genus2_oracle import all_divisors, with_a_kummer_surface


@pytest.mark.parametrize(
    ("p", "h", "back_end"), [(29, (3, 1, 2), "portable32"), pytest.param(23, (), "x86-64", marks=pytest.mark.full)]
)
@pytest.mark.long
def test_every_encoding_and_every_secret_on_a_tiny_surface(tmp_path, p, h, back_end):
    """The keys, and their multiples, come from the enumerated Jacobian and Cantor's algorithm."""
    curve = with_a_kummer_surface(p, h)
    K, exchange = kummer_surface(curve), kummer_exchange(curve)

    def wrapped(D):
        return bytes(int(P[0] / c) for c in P[1:]) if D and all(P := K.project(D)) else None

    divisors = map(K.jacobian.from_plain, all_divisors(curve.field, curve.f, curve.h))
    keys = {wrapped(D): D for D in divisors if wrapped(D) and ((2 * D.v + K.jacobian.h) % D.u).degree() == 1}
    expected = {("kummer", b"\3", bytes(ratios)): None for ratios in product(range(p + 1), repeat=3)}
    expected |= {("kummer", b"\3", key): wrapped(3 * curve.cofactor * D) for key, D in keys.items()}
    base = keys[exchange.wrapped(exchange.base)]
    for k in range(256):
        key = wrapped(k % 2 ** curve.order.bit_length() * curve.cofactor * base)
        expected["kummer_public_key", bytes([k])] = key if key in keys else None
    assert len(keys) > 200
    Kit(tmp_path, curve, back_end, SANITIZED).assert_answers(expected)


@pytest.mark.long
def test_two_parties_agree_and_a_kit_that_lets_the_twist_in_is_caught(tmp_path):
    kit, family = write_kit(tmp_path, "gaudry-schost", only=("kummer",)), family_of(load_curve("gaudry-schost"))
    alice, bob = bytes(range(32)), bytes(range(200, 232))
    first, second = map(OnKummerSurface(family.model).answers.kummer_public_key, (alice, bob))
    shared = OnKummerSurface(family.model).answers.kummer(alice, second)
    assert len(shared) == 48
    program = compile_program(kit, driver_for(kit), ["-O1"])
    assert_answers(program, {("kummer_public_key", bob): second, ("kummer", bob, first): shared})
    source = kit / "src/kummer_points.c"
    source.write_text(source.read_text().replace("fe_is_square(&value) & ", ""))
    twists = [
        case
        for case in kummer_cases(OnKummerSurface(family.model).answers, Stream(bytes(32), ""))
        if case.flag == "Twist"
    ]
    assert len(twists) > 5 and not any(case.output for case in twists)
    assert run_cases(kit, read_spec(kit), twists, ["-O0", "-DCW_NO_DISPATCH"]).mismatches == len(twists)


@pytest.mark.parametrize(
    ("target", "options"),
    [
        *((target, {}) for target in ("host", "aarch64", "cortex-m4", "cortex-m0", "rv32")),
        ("cortex-m4", {"optimize": "size"}),
    ],
)
@pytest.mark.full
@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf", "gcc-aarch64-linux-gnu", "qemu-user")
@pytest.mark.usefixtures("remembered_vectors")
def test_gaudry_and_schosts_curve_on_each_target(tmp_path, target, options):
    gen_curve("gaudry-schost", output=tmp_path, target=target, only="kummer", **options)
    assert check(tmp_path).ok
