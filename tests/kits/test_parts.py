"""How `only` and `with` choose the parts of a kit."""

import json
import shlex

import pytest

from building import write_kit
from curvewright import BadInput, Curve, PrimeField, cm, gen_curve
from curvewright.formats.kit_header import declared_functions
from curvewright.formats.kit_json import read_spec
from curvewright.formats.std_curves import curve_object, json_text
from curvewright.formats.vector_readers import read_folder
from curvewright.kits.files import subject_in
from curvewright.runners.cross_check import describe, run_cases
from curvewright_codegen.targets import TARGETS


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "toy.json").write_text(json_text(curve_object(cm(bits=24, D=163, seed="1"))))
    return "toy.json"


def test_with_adds_to_the_usual_parts_and_the_readme_says_how(cli, tmp_path, toy):
    assert cli(f"gen curve {toy} --target portable32 -o plain").status == 0
    assert cli("gen", "curve", toy, "--target", "portable32", "--with", " Hash", "-o", "more").status == 0
    plain, more = (declared_functions(tmp_path / name, "cw") for name in ("plain", "more"))
    assert more - plain == {"hash_start", "hash_update", "hash_finish"} and plain < more
    assert read_spec(tmp_path / "more").choices.extra == ("hash",)
    formats = [json.loads((tmp_path / name / "kit.json").read_text())["curvewright"] for name in ("plain", "more")]
    assert formats == [{"format": 1}, {"format": 3}]

    lines = (tmp_path / "more/README.md").read_text().splitlines()
    command = next(shlex.split(line) for line in lines if line.startswith("    curvewright gen"))
    assert command[-4:] == ["--with", "hash", "-o", "."]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gen curve P-256 --with hsah", "--with takes any of"),
        ("gen curve P-256 --with hash,", "not ''"),
        ("gen curve P-256 --with kummer", "has no kummer"),
        ("vectors P-256 --with kummer", "has no kummer"),
        ("vectors --field 17 --with hash", "--with needs a curve"),
    ],
)
def test_a_part_that_cannot_be_had_is_refused(cli, tmp_path, words, cause):
    cli(f"{words} -o out").assert_refused(2, cause)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("P-256 --with bip340", "has no bip340, which is defined only for secp256k1"),
        ("P-256 --with eddsa", "has no eddsa, which needs a curve in Montgomery or Edwards form"),
        ("K-163 --with hash-to-curve", "has no hash-to-curve; --only and --with take any of ecdh, sign"),
        ("BLS12-381 --with recovery", "has no recovery, which needs a field of at most 128 n elements"),
        ("Curve25519 --only xdh --verify-after-sign", "needs a kit that signs"),
    ],
)
def test_a_protocol_that_does_not_suit_the_curve_is_refused_with_the_reason(cli, words, cause):
    cli(f"gen curve {words} -o out").assert_refused(2, cause)


@pytest.mark.parametrize("part", ["group", "schnorr", "hash-to-curve"])
def test_a_curve_with_two_groups_of_order_n_has_no_elements(tmp_path, part):
    """This curve's points form Z/6 x Z/6, so (3, 11) has order 3 without being a multiple of (0, 1)."""
    curve = Curve(PrimeField(31), 0, 1, (0, 1), 3, 12)
    with pytest.raises(BadInput, match=r"has no (group|schnorr), which needs a cofactor that n does not divide"):
        gen_curve(curve, with_=[part], output=tmp_path / "kit")


def test_a_counterpart_brings_only_the_part_that_is_named(tmp_path):
    functions = declared_functions(
        write_kit(tmp_path, "M-221", "portable32", extra=("eddsa-verify",), small=True), "cw"
    )
    assert {"xdh", "eddsa_verify"} <= functions and "eddsa_sign" not in functions


EVERY_PART = "hash,hash-to-curve,hkdf,schnorr,recovery,xdh"


@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf", "gcc-aarch64-linux-gnu", "qemu-user")
@pytest.mark.parametrize(
    "target",
    [
        pytest.param("host", marks=pytest.mark.long),
        *(pytest.param(name, marks=pytest.mark.full) for name in TARGETS if name != "host"),
    ],
)
def test_a_kit_with_every_part_is_forged_and_its_vectors_are_read_back(cli, tmp_path, target):
    """The usual parts and the optional ones share the field, the scalars and the hash, in two forms of the curve."""
    forged = cli(f"forge --bits 40 -D 7 --form edwards --seed 1 --with {EVERY_PART} --target {target} -o kit --json")
    assert forged.status == 0, forged
    suites = {"scalars", "elements", "messages", "hkdf", "schnorr", "recovery", "montgomery"}
    assert suites <= forged.json["vectors"]["cases"].keys()
    assert suites <= read_folder(tmp_path / "kit/vectors")[2].keys()
    if TARGETS[target].device:
        secret = {"element_add", "element_from_bytes", "scalar_inv", "hash_to_curve", "hkdf", "schnorr_sign"}
        assert secret <= {*forged.json["check"]["constant_time"]}


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "right", "wrong", "cause"),
    [
        ("wipe.c", "    erase();\n", "", "left on the stack"),
        ("elements.c", "    element_copy_if(were_equal, &sum, &doubled);\n", "", "element_add"),
        ("element_bytes.c", "is_point &= element_is_identity(&multiple);", "", "element_from_bytes"),
        ("element_sums.c", "add_sum(s, running);", "add_sum(s, &buckets[0].sum);", "element_sum_var"),
        ("schnorr.c", " && !element_is_identity(&point)", "", "R is the identity"),
    ],
)
def test_the_check_finds_a_fault_that_is_planted_in_a_part(tmp_path, name, right, wrong, cause):
    kit = write_kit(tmp_path, cm(bits=40, D=7, seed="1"), "portable32", only=("group", "schnorr"))
    source = kit / "src" / name
    assert source.read_text().count(right) == 1
    source.write_text(source.read_text().replace(right, wrong))
    spec = read_spec(kit)
    protocols = [each for each in subject_in(spec).own_protocols if not each.is_usual]
    cases = [case for protocol in protocols for suite in protocol.suites(spec.hash).values() for case in suite]
    assert cause in describe(run_cases(kit, spec, cases, ["-O0"]).first_mismatch)
