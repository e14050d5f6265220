"""Real libraries pass, with the waivers that the manual lists, and programs that were written for 0.2.0 still run."""

import re
import shlex
import sys
from dataclasses import replace
from functools import cache

import pytest

import operations_page
from building import ROOT, shell, suites_for, write_files
from curvewright import check_program, load_curve
from curvewright.formats.greeting import environment
from curvewright.formats.vector_files import vector_files
from curvewright.formats.vector_terms import CHOICES
from curvewright.reference.protocols.ecdsa import default_hash
from vector_reading import PYCA, SAMPLES, saved

MANUAL = (ROOT / "docs/testing.md").read_text()
ADAPTERS, RELEASED = ROOT / "examples/adapters", ROOT / "tests/formats/released/adapters-0.2.0"
PACKAGES = {"openssl.c": ["libssl-dev"], "sodium.c": ["libsodium-dev"], "stdlib.go": ["golang-go"], "pyca.py": []}
QUICK_CURVES = "P-256", "Curve25519", "Ed25519"


def manuals_rows():
    rows = re.findall(r"^\| [^|]+ \| `(\w+\.\w+)` \| ([^|]+) \| ([^|]+) \| ?(\w*) \|$", MANUAL, re.M)
    for adapter, curves, waivers, is_deterministic in rows:
        for name in curves.split(", "):
            marks = (
                pytest.mark.needs(*PACKAGES[adapter]),
                pytest.mark.long if name in QUICK_CURVES else pytest.mark.full,
            )
            values = adapter, name, re.findall(r"`([\w:]+)`", waivers), is_deterministic == "Yes"
            yield pytest.param(*values, marks=marks, id=f"{adapter}-{name}")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def command(source):
        program = tmp_path_factory.mktemp("adapter") / "adapter"
        if source.suffix == ".go":
            shell("go", "build", "-o", program, source)
        elif source.suffix == ".c":
            shell(
                "cc", "-Wall", "-Werror", source, "-lcrypto" if source.stem == "openssl" else "-lsodium", "-o", program
            )
        return PYCA if source.suffix == ".py" else str(program)

    return command


@pytest.fixture(scope="module")
def vectors_of(tmp_path_factory):
    @cache
    def folder(name):
        curve = load_curve(name)
        sha = default_hash(curve.order)
        return write_files(
            tmp_path_factory.mktemp("vectors"), vector_files(curve, sha, suites_for(curve, sha), ["json"])
        )

    return folder


def failures(result):
    return [(v.suite, v.id, flag, v.case.reason) for flag, verdicts in result.failures.items() for v in verdicts]


@pytest.mark.parametrize(("adapter", "name", "waivers", "is_deterministic"), list(manuals_rows()))
def test_a_library_passes_with_the_manuals_waivers_and_needs_each(
    built, vectors_of, adapter, name, waivers, is_deterministic
):
    command, folder, has_own_form = built(ADAPTERS / adapter), vectors_of(name), load_curve(name).form is not None
    result = check_program(folder, command, waive=waivers, rfc6979=is_deterministic and not has_own_form)
    assert result.ok and result.passed > 100, failures(result)
    if waivers:
        assert check_program(folder, command).failures.keys() == {each.rpartition(":")[2] for each in waivers}
    passed = {verdict.case.operation for verdict in result.verdicts if verdict.status == "passed"}
    own = {"xdh", "xdh_public_key"} if name.startswith("Curve") else {"eddsa_sign", "eddsa_verify", "eddsa_public_key"}
    assert passed >= (own if has_own_form else {"public_key", "ecdh", "sign", "verify", "point_validate"})


def test_the_manual_has_every_adapter_and_every_choice():
    assert {row.values[0] for row in manuals_rows()} == {path.name for path in ADAPTERS.glob("*.*")}
    assert all(f"| `{flag}` | {meaning} |" in MANUAL for flag, (_, meaning) in CHOICES.items())


def test_the_page_of_operations_is_current():
    assert operations_page.PAGE.read_text() == operations_page.text(), "run: python tests/operations_page.py"


@pytest.mark.long
@pytest.mark.parametrize("name", QUICK_CURVES)
def test_that_page_has_each_operation_that_is_sent_with_its_inputs_and_their_lengths(vectors_of, name):
    curve, page = load_curve(name), operations_page.PAGE.read_text()
    inputs = dict(re.findall(r"^\| `(\w+)` \| ([^|]+) \|", page, re.M))
    lengths = {"F": curve.field.bytes, "S": curve.scalar_bytes, "2S": 2 * curve.scalar_bytes}
    lengths |= {"K": 32, "2K": 64, "64": 64}
    refuses = "sh -c 'read line; echo ok; while read line; do echo refused; done'"
    for verdict in check_program(vectors_of(name), refuses).failures["Random"]:
        stated = re.findall(r"\((\w+)\)", inputs[verdict.case.operation])
        for length, value in zip(stated, verdict.case.inputs, strict=True):
            assert length == "any" or lengths[length] == len(value), verdict.case.request


@pytest.mark.long
@pytest.mark.parametrize(
    ("adapter", "name"),
    [
        pytest.param(adapter, name, marks=pytest.mark.needs(*PACKAGES[adapter]))
        for adapter, name in (("openssl.c", "P-256"), ("stdlib.go", "P-256"), ("sodium.c", "Ed25519"))
    ],
)
def test_an_adapter_of_the_last_release_fails_only_the_lengths_that_it_never_checked(built, vectors_of, adapter, name):
    result = check_program(vectors_of(name), built(RELEASED / adapter), waive="WrongLength")
    assert result.ok and result.passed > 50, failures(result)


STRICT = """
import os, sys
curve, prime, p, a, b, gx, gy, n, cofactor, sha = input().split(" ")
assert (curve, prime, sha) == ("curve", "prime", "sha256")
print("ok", flush=True)
open(sys.argv[1], "w").write("|".join(os.environ[f"CURVEWRIGHT_{name}"] for name in ("CURVE", "OID", "FORM")))
for line in sys.stdin:
    assert line.split()[0] in ("verify", "xdh")
    print("refused", flush=True)
"""


def test_a_program_learns_the_name_and_the_form_but_gets_no_new_word_or_line(tmp_path, monkeypatch):
    monkeypatch.setenv("CURVEWRIGHT_FORM", "left over")
    (tmp_path / "strict.py").write_text(STRICT)
    command = shlex.join([sys.executable, str(tmp_path / "strict.py"), str(tmp_path / "told")])
    result = check_program("secp256r1", command, vectors=SAMPLES / "acvp-ecdsa.json")
    assert [verdict.got for verdict in result.verdicts] == ["refused", "refused"]
    assert (tmp_path / "told").read_text() == "P-256|1.2.840.10045.3.1.7|"

    test = {"tcId": 1, "private": "00" * 32, "public": "00" * 32, "shared": "", "result": "invalid"}
    path = saved(tmp_path / "xdh.json", {"testGroups": [{"type": "XdhComp", "curve": "curve25519", "tests": [test]}]})
    assert check_program("X25519", command, vectors=path).ok
    kind, *numbers = (tmp_path / "told").read_text().removeprefix("Curve25519||").split()
    A, B, u, v = (int(number, 16) for number in numbers)
    assert (kind, A, B, u) == ("montgomery", 486662, 1, 9) and (v**2 - u**3 - A * u**2 - u) % (2**255 - 19) == 0


def test_an_edwards_curve_has_its_own_numbers_and_no_curve_borrows_a_built_in_name():
    p = 2**255 - 19
    kind, *numbers = environment(load_curve("Ed25519"))["CURVEWRIGHT_FORM"].split()
    a, d, _, y = (int(number, 16) for number in numbers)
    assert (kind, a, d * 121666 % p, 5 * y % p) == ("edwards", p - 1, p - 121665, 4)
    assert environment(replace(load_curve("P-224"), name="P-256"))["CURVEWRIGHT_CURVE"] == "unnamed"
    assert environment(replace(load_curve("P-224"), name="a\0b"))["CURVEWRIGHT_CURVE"] == "a<U+0000>b"
