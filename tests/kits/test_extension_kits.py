"""Kits of curves over GF(p^2) and over binary towers."""

import random
from dataclasses import replace
from functools import cache

import pytest

from building import FAST, SANITIZED, STRICT, Kit, ask, compile_program, driver_for, quick_cases, shell, write_kit
from curvewright import check, forge, gen_curve, in_form, load_curve, search
from curvewright.formats.elements import binary_tower
from curvewright.formats.kit_json import read_spec
from curvewright.model import BinaryField, Draft
from curvewright.runners.host import mismatches
from curvewright.support.errors import CouldNotFinish
from curvewright.support.sagemath import pari
from curvewright_codegen.fields.tower.lanes import plan_lanes, prove_lanes
from curvewright_codegen.ir.formulas import binary_cosets
from curvewright_codegen.ir.words.prover import ProofFailed
from curvewright_codegen.multipliers.glv import Glv
from curvewright_codegen.multipliers.window import Window
from extension_oracle import Arithmetic
from wide_products import ON_ANY_PROCESSOR

long, full = pytest.mark.long, pytest.mark.full


@cache
def gls(size, modulus=None):
    return search(field=size, modulus=modulus, derivation="gls", seed="kit", jobs=1)


def q_curve():
    """It has endomorphisms of the degrees 2 and 5, and the cofactor 36."""
    return load_curve(field=383**2, form="edwards", a=(173, 80), d=(207, 227))


# Each with a word of its README, which shows that the kit has the multiplier that is meant.
TOYS = {
    "binary": (lambda: gls(2**10), "digits take 3 bits of both"),
    "larger binary": (lambda: gls(2**14), "digits take 3 bits of both"),
    "prime": (lambda: gls(107**2), "split into halves"),
    "j = 0": (lambda: load_curve(field=151**2, a=0, b=(9, 1)), "split into 4 parts"),
    "Q-curve": (lambda: in_form(q_curve(), "weierstrass"), "split into 4 parts"),
    "Edwards": (q_curve, "added in Edwards form"),
}


@pytest.mark.parametrize(
    ("toy", "back_end"),
    [
        ("binary", "portable32"),
        *(pytest.param(toy, "x86-64", marks=long) for toy in ("prime", "j = 0", "Q-curve", "Edwards")),
        pytest.param("larger binary", "portable64", marks=long),
        *(pytest.param(toy, "portable32", marks=full) for toy in ("larger binary", "prime", "j = 0")),
    ],
)
def test_every_scalar_of_a_toy_curve_is_multiplied_rightly(tmp_path, monkeypatch, toy, back_end):
    monkeypatch.setattr(Window, "widest", 2)
    monkeypatch.setattr(Glv, "cost", lambda *_: 0)
    make, sign = TOYS[toy]
    curve = make()
    kit, plain = Kit(tmp_path, curve, back_end, SANITIZED), Arithmetic(curve.field)
    assert sign in (tmp_path / "README.md").read_text() or back_end == "portable32"
    G, size = plain.sec1(curve.generator), curve.scalar_bytes
    expected, multiple = {}, None
    for k in range(curve.order):
        expected["point_mul", k.to_bytes(size), G] = expected["public_key", k.to_bytes(size)] = plain.sec1(multiple)
        multiple = plain.add_points(curve.a, multiple, curve.generator)
    kit.assert_answers(expected)


@long
@pytest.mark.parametrize(("p", "a", "d"), [(383, (173, 80), (207, 227)), (283, -1, (12, 99))])
def test_the_pairings_accept_just_the_points_of_order_n(tmp_path, p, a, d):
    curve = load_curve(field=p * p, form="edwards", a=a, d=d)
    kit, plain = Kit(tmp_path, curve), Arithmetic(curve.field)
    assert "Tate pairings" in (tmp_path / "README.md").read_text()
    multiples = [curve.generator]
    while len(multiples) < curve.order - 1:
        multiples.append(plain.add_points(curve.a, multiples[-1], curve.generator))
    subgroup = set(multiples)
    kit.assert_answers(
        {("point_validate", plain.sec1(P)): b"" if P in subgroup else None for P in plain.points(curve.a, curve.b)}
    )


def without_endomorphism():
    field = binary_tower(BinaryField((67, 5, 2, 1, 0)))
    return load_curve(Draft(field, 0, field.with_coordinates(0x1234567, 0x89ABCDE), None, None, None))


def with_a_long_b():
    field = binary_tower(BinaryField((71, 6, 0)))
    for b in range(3**44, 3**45):
        t = (
            2**71
            + 1
            - int(
                pari(f"ellcard(ellinit([1, 0, 0, 0, subst(Pol(binary({b})), x, ffgen(Mod(1, 2) * (t^71 + t^6 + 1)))]))")
            )
        )
        n = ((2**71 - 1) ** 2 + t * t) // 2
        if pari(n).isprime():
            return load_curve(Draft(field, field.with_coordinates(0, 1), b, None, n, 2))
    raise AssertionError


KITS = {
    "GLS254": lambda: load_curve("GLS254"),
    "FourQ": lambda: load_curve("FourQ"),
    "binary GLS": lambda: gls(2**158),
    "small binary GLS": lambda: gls(2**46),
    "binary GLS with a long b": with_a_long_b,
    "large binary GLS": lambda: gls(2**262),
    "tower": without_endomorphism,
    "prime GLS": lambda: gls((2**31 + 45) ** 2),
    "prime GLS of two words": lambda: gls((2**89 - 1) ** 2),
    "Montgomery": lambda: in_form(q_curve(), "montgomery"),
    "Edwards": q_curve,
    "a long N": lambda: load_curve(field=1000003**2, nonresidue=-10000, a=(1, 2), b=(3, 4)),
    "supersingular": lambda: load_curve(field=(4 * 1000003 * 5 - 1) ** 2, a=1, b=0),
}
IN_CI = [
    ("FourQ", "host", "speed"),
    ("binary GLS", "host", "speed"),
    ("small binary GLS", "cortex-m0", "speed"),
    ("prime GLS", "cortex-m4", "size"),
]


@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf", "qemu-user", "gcc-aarch64-linux-gnu")
@pytest.mark.parametrize(
    ("name", "target", "optimize"),
    [
        pytest.param(name, target, optimize, marks=long if (name, target, optimize) in IN_CI else full)
        for name in KITS
        for target in ("host", "aarch64", "portable32", "cortex-m0", "cortex-m4", "rv32")
        for optimize in ("speed", "size")
    ],
)
@pytest.mark.usefixtures("remembered_vectors")
def test_a_kit_passes_its_check(tmp_path, name, target, optimize):
    curve = KITS[name]()
    parts = "group,schnorr,hkdf" if curve.cofactor % curve.order and target in ("host", "portable32") else None
    gen_curve(curve, output=tmp_path / "kit", target=target, optimize=optimize, with_=parts)
    assert check(tmp_path / "kit").first_mismatch is None


@long
def test_the_whole_job_runs_on_a_new_gls_curve(cli, tmp_path):
    done = cli("forge --derivation gls --field 2^22 --seed job --jobs 1 -o out --json")
    assert done.json["check"]["ok"] and done.json["curve"]["field"]["type"] == "Tower"
    assert forge(load_curve(tmp_path / "out/curve.json"), output=tmp_path / "again")


@long
def test_fourqs_elements_are_written_as_its_draft_says(tmp_path):
    """The string is y0 and y1 in little-endian. Its top bit is 1 if x is the larger of x and -x, by x0 and then x1."""
    curve, p = load_curve("FourQ"), 2**127 - 1
    kit = write_kit(tmp_path, curve, only=("group",))
    program = compile_program(kit, driver_for(kit), ["-O1"])
    x, y = map(curve.field.coordinates, curve.form.generator)
    string = int.from_bytes(y[0].to_bytes(16, "little") + y[1].to_bytes(16, "little"), "little")
    is_larger = x > (p - x[0], p - x[1])
    got = ask(program, [("element_mul_generator", k.to_bytes(31)) for k in (1, curve.order - 1)])
    assert got == [(string | (sign << 255)).to_bytes(32, "little") for sign in (is_larger, not is_larger)]


@long
@pytest.mark.skipif(not FAST, reason="the lanes are those of x86-64")
@pytest.mark.needs("clang")
@pytest.mark.parametrize(("make", "compiler"), [(KITS["GLS254"], "cc"), (KITS["binary GLS"], "clang")])
def test_the_code_for_vpclmulqdq_is_right_on_any_processor(tmp_path, make, compiler):
    """`check` runs the tier itself wherever the processor has it."""
    kit = write_kit(tmp_path, make())
    (kit / "wide.h").write_text(ON_ANY_PROCESSOR)
    program = compile_program(kit, driver_for(kit), ["-O2", *FAST, "-include", kit / "wide.h"], compiler)
    assert mismatches(program, quick_cases(read_spec(kit))) == []
    tier = shell(compiler, *STRICT, "-O1", "-S", "-I", kit / "include", kit / "src/dispatch_vpclmul.c", "-o", "-")
    assert any("vpclmul" in line and "ymm" in line for line in tier.splitlines())


@pytest.mark.parametrize("exponents", [(127, 63, 0), (127, 1, 0), (113, 9, 0)])
@pytest.mark.parametrize("program", ["fold", "square", "settle"])
def test_lanes_that_lack_a_step_are_not_proved(exponents, program):
    K = BinaryField(exponents)
    lanes = plan_lanes(K, ())
    code = getattr(lanes, program)
    (_, (earlier, _)), _ = list(code.steps.items())[-1]
    code.results = [earlier]
    with pytest.raises(CouldNotFinish, match="not proved"):
        prove_lanes(K, lanes)


@pytest.mark.parametrize("name", binary_cosets.RECIPES)
def test_a_formula_on_cosets_with_a_wrong_term_is_not_proved(name):
    right = binary_cosets.RECIPES[name]
    slot = random.Random(name).choice("XYZ")
    wrong = replace(right, written=lambda s: right.written(s) | {slot: right.written(s)[slot] + s.Z * s.W})
    right.prove(right.formula({}, binary=True), {}, binary=True)
    with pytest.raises(ProofFailed):
        wrong.prove(wrong.formula({}, binary=True), {}, binary=True)
