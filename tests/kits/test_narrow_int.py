"""Where `int` and `size_t` have 16 bits, a portable32 kit gives right answers or stops with the cause."""

import subprocess
from itertools import chain

import pytest

from building import STRICT, ask, shell, suites_for, write_kit
from curvewright import PrimeField
from curvewright.formats.kit_json import read_spec
from curvewright.kits.counters import load_counter
from curvewright.kits.files import kit_of
from curvewright.model import Case, CurveMaker
from curvewright.runners.cross_check import describe
from curvewright.runners.host import mismatches
from curvewright.suites.variants import blinded_cases, cases_for
from curvewright.support.sagemath import pari
from curvewright.support.seeds import Stream
from curvewright_codegen.targets import TARGETS
from narrow_int import MSP430, narrow_driver

pytestmark = pytest.mark.needs("clang")

# Each of these for speed and for size.
SUBJECTS = (
    "field --field 3",
    "field --field 65537",
    "field --field 2^64-2^32+1 --sqrt mwst",
    "field --field 2^64-2^32+1 --sqrt smart",
    "field --field 2^255-19",
    "field --field 2^1024-105",
    "field --field (2^84+3)^2",
    "field --field (2^61-1)^2 --sqrt mwst",
    "field --field 2^16",
    "field --field 2^1024",
    "curve secp112r2 --blinding --verify-after-sign --hash sha1",
    "curve P-224 --only verify",
    "curve P-256 --no-asm",
    "curve P-521",
    "curve K-163",
    "curve genus2-b83 --blinding",
    "curve genus2-p127",
    "cm -D 3,4,59,39608 --bits 130",
    "cm -D 472 --bits 1024",
    "ephemeral --bits 161",
)
FULL = (
    *(f"{subject} --optimize {goal}" for subject in SUBJECTS for goal in ("speed", "size")),
    "cm --online -D 232 --bits 64",
    "count --field 2^31",
    "curve secp112r1",
    "count --field 2^113",
)


@pytest.mark.parametrize(
    "arguments",
    [
        "field --field 2^61-1",
        pytest.param("curve secp112r1 --optimize size", marks=pytest.mark.long),
        *(pytest.param(arguments, marks=pytest.mark.full) for arguments in FULL),
    ],
)
def test_a_kit_passes_its_vectors(cli, tmp_path, arguments):
    assert cli(f"gen {arguments} --target portable32 -o kit").status == 0
    spec = read_spec(kit := tmp_path / "kit")
    cases = cases_for(kit_of(spec).operations, chain.from_iterable(suites_for(spec.subject, spec.hash).values()))
    if spec.choices.blinding:
        cases += [*blinded_cases(spec.subject, cases, Stream(bytes(32), "blinding"))]
    cases.append(Case("self_test", (), b"", "SelfTest", "the power-on self-test"))
    assert [describe(mismatch) for mismatch in mismatches(narrow_driver(kit), cases)[:1]] == []


@pytest.mark.parametrize(
    "narrowed",
    [
        "BATCHES + MODULUS_BITS * (i + 9437) % 1",
        pytest.param("(size_t)0x4000 * 4 ? BATCHES : 0", marks=pytest.mark.long),
    ],
)
def test_the_harness_finds_what_only_16_bits_break(tmp_path, narrowed):
    path = write_kit(tmp_path, PrimeField(251), "portable32") / "cw.c"
    path.write_text(path.read_text().replace("i < BATCHES", f"i < ({narrowed})"))
    assert mismatches(narrow_driver(tmp_path), [Case("fe_inv", (b"\2",), bytes([126]), "Random", "1/2")])


@pytest.mark.full
def test_a_class_polynomial_far_beyond_the_workspace_is_refused(tmp_path):
    kit = write_kit(tmp_path, CurveMaker("cm", 64, (), True), "portable32", small=True)
    requests = [("cm", D.to_bytes(4), bytes(32), b"") for D in (400_003, 3_200_011, 9_999_991, 10**7)]
    assert ask(narrow_driver(kit), requests) == [None] * len(requests)


def with_two_adicity(n, bits):
    return PrimeField(next(p for p in range(2**bits - 2**n + 1, 0, -(2 ** (n + 1))) if pari.ispseudoprime(p)))


@pytest.mark.parametrize(
    ("subject", "flags", "cause"),
    [
        (lambda: CurveMaker("cm", 64, (), True), ["-DCW_WORKSPACE_BYTES=65536"], "a workspace of CW_WORKSPACE_BYTES"),
        pytest.param(
            lambda: load_counter("2^283", None, True, TARGETS["portable32"]),
            [],
            "the workspace",
            marks=pytest.mark.long,
        ),
        pytest.param(lambda: with_two_adicity(500, 544), [], "the table of the square root", marks=pytest.mark.full),
        pytest.param(lambda: with_two_adicity(128, 1024), [], "the table of the square root", marks=pytest.mark.full),
        pytest.param(lambda: CurveMaker("cm", 256, (95471,)), [], "finding a root", marks=pytest.mark.full),
        pytest.param(lambda: CurveMaker("cm", 64, (1000019,)), [], "the table for D = 1000019", marks=pytest.mark.full),
    ],
)
def test_an_object_too_large_for_the_pointers_stops_the_build_with_its_name(tmp_path, subject, flags, cause):
    kit = write_kit(tmp_path, subject(), "portable32")
    arguments = *STRICT, *flags, "-fsyntax-only", "-I", kit / "include", kit / "cw.c"
    assert (
        f"pointers are too short for {cause}"
        in subprocess.run([*MSP430, *arguments], capture_output=True, text=True).stderr
    )
    shell("clang", *arguments)
