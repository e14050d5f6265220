"""Every exhaustive test is in one shard, CI runs the commit's shard, and the weekly workflow runs them all."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from building import ROOT, shell
from shards import COUNT, shard_of, shards_named

NUMBERS = range(1, COUNT + 1)


def test_each_test_is_in_exactly_one_shard_and_the_shards_are_about_even():
    sizes = Counter(shard_of(f"tests/test_it.py::test_size[{size}]") for size in range(30 * COUNT))
    assert sorted(sizes) == list(NUMBERS)
    assert all(10 < size < 60 for size in sizes.values())


def test_commits_reach_every_shard():
    assert [list(shards_named(f"{commit:040x}")) for commit in range(COUNT)] == [[number] for number in NUMBERS]


@pytest.mark.parametrize("text", ["0", str(COUNT + 1), "", "3/8", "d7a6d2d", "9-8", "0-8", f"1-{COUNT + 1}", "9-"])
def test_what_names_no_shard_is_refused(text):
    with pytest.raises(ValueError, match=f"a number from 1 to {COUNT}"):
        shards_named(text)


@pytest.mark.needs("git")
def test_ci_runs_the_shard_of_its_commit_or_else_the_first(tmp_path):
    def shard():
        commands = shell("make", "-n", "-o", "setup", "test-shard", cwd=tmp_path, env={"PATH": os.environ["PATH"]})
        return re.search(r"--shard (\S*)", commands)[1]

    assert "make test-shard" in (ROOT / ".ci/run").read_text().splitlines()
    shutil.copy(ROOT / "Makefile", tmp_path)
    assert shard() == "1"
    git = "git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@example.org"
    shell(*git, "init")
    shell(*git, "commit", "--allow-empty", "-m", "Begin")
    assert shard() == shell(*git, "log", "--format=%H").strip()


def test_the_weekly_workflow_lists_every_shard():
    listed = re.search(r"shard: \[(.*?)\]", (ROOT / ".github/workflows/shards.yml").read_text(), re.S)[1]
    assert [number for text in listed.replace(",", " ").split() for number in shards_named(text)] == list(NUMBERS)


@pytest.mark.long
def test_a_shard_has_its_exhaustive_tests_and_no_others():
    def collected(*options):
        command = sys.executable, "-m", "pytest", "--collect-only", "-q", "tests/kits/test_fields.py", *options
        lines = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.splitlines()
        return [line for line in lines if "::" in line]

    exhaustive = collected("--full", "-m", "full")
    assert collected("--shard", "7-9") == [name for name in exhaustive if shard_of(name) in (7, 8, 9)] != []
