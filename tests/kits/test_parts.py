"""How `only` and `with` choose the parts of a kit."""

import json
import shlex

import pytest

from curvewright import cm
from curvewright.formats.kit_header import declared_functions
from curvewright.formats.kit_json import read_spec
from curvewright.formats.std_curves import curve_object, json_text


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
