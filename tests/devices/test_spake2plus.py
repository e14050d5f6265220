"""The example of a user's own protocol, built by its own Makefile."""

import sys
from pathlib import Path

import pytest

from building import ROOT, shell
from curvewright import export, search

STEPS = "a wrong password is refused: ok", "both sides have one key: ok"
AS_THE_RFC = "the results are those of RFC 9383: ok"
pytestmark = pytest.mark.long


def make(folder, *words):
    """QEMU prints what the board reports on its standard error."""
    command = f"CURVEWRIGHT={Path(sys.executable).parent / 'curvewright'}"
    script = 'make -s -C "$0" "$@" 2>&1'
    return shell("sh", "-c", script, ROOT / "examples/spake2plus", f"BUILD={folder}", command, *words).splitlines()


@pytest.mark.needs("valgrind", "gcc-arm-none-eabi", "qemu-system-arm")
@pytest.mark.parametrize("goal", ["run-valgrind", "run-m4"])
def test_on_p256_it_gives_the_results_of_rfc_9383(tmp_path, goal):
    assert make(tmp_path, goal)[-3:] == [*STEPS, AS_THE_RFC]


@pytest.mark.parametrize("form", [None, pytest.param("edwards", marks=pytest.mark.full)])
def test_the_same_source_runs_on_a_fresh_random_curve(tmp_path, form):
    export(search(bits=96, form=form, jobs=1), format="json", form=form, output=tmp_path / "curve.json")
    assert make(tmp_path / "build", f"CURVE={tmp_path / 'curve.json'}", "run")[-2:] == [*STEPS]
