import gc
import json
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import settings

from current_compilers import COMPILERS
from curvewright.cli.main import ALLOCATIONS_PER_COLLECTION, run
from curvewright.families.curves import Family
from curvewright.suites.collect import STANDARD_SEED
from shards import shard_of, shards_named
from system_packages import present

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(ALLOCATIONS_PER_COLLECTION)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the exhaustive tests")
    parser.addoption("--shard", help="run only these shards of the exhaustive tests: 7, 9-16 or a commit's hash")


def pytest_collection_modifyitems(config, items):
    is_chosen = choice_of_tests(config)
    config.hook.pytest_deselected(items=[item for item in items if not is_chosen(item)])
    items[:] = [item for item in items if is_chosen(item)]


def choice_of_tests(config):
    if config.getoption("--shard") is not None:
        try:
            shards = shards_named(config.getoption("--shard"))
        except ValueError as error:
            raise pytest.UsageError(error) from None
        return lambda item: item.get_closest_marker("full") and shard_of(item.nodeid) in shards
    return lambda item: config.getoption("--full") or not item.get_closest_marker("full")


def pytest_collection_finish():
    gc.freeze()  # The modules stay for the whole run.


def pytest_runtest_setup(item):
    needed = [name for marker in item.iter_markers("needs") for name in marker.args]
    give_up = pytest.fail if os.environ.get("CURVEWRIGHT_NO_SKIPS") else pytest.skip
    packages = [name for name in needed if name not in COMPILERS and not present(name)]
    if packages:
        give_up(f"needs the Debian package {', '.join(packages)}")
    compilers = [name for name in needed if name in COMPILERS and not COMPILERS[name].is_installed]
    if compilers:
        give_up(f"needs {', '.join(compilers)}, which tests/current_compilers.py installs with micromamba")


@pytest.fixture(scope="session", autouse=True)
def kernel_cache(tmp_path_factory):
    """Not the user's own. The workers of one run share it."""
    folder = tmp_path_factory.getbasetemp()
    os.environ["XDG_CACHE_HOME"] = str((folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "cache")


@pytest.fixture(autouse=True)
def one_cross_compiler(request, monkeypatch):
    """Each further compiler doubles the time of `check` on a device. A test that wants them takes `every_compiler`."""
    if "every_compiler" not in request.fixturenames:
        monkeypatch.setattr("curvewright.runners.devices.compilers._on_the_path", lambda family: ())


@pytest.fixture
def every_compiler(monkeypatch):
    monkeypatch.delenv("CROSS_CC", raising=False)


_suites_of = lru_cache(maxsize=16)(Family.suites)


@pytest.fixture
def remembered_vectors(monkeypatch):
    """A curve's standard vectors are made once, for tests that generate and check its kit in many ways."""

    def suites(family, hash_name="", seed=STANDARD_SEED):
        return {name: list(cases) for name, cases in _suites_of(family, hash_name, seed).items()}

    monkeypatch.setattr(Family, "suites", suites)


@pytest.fixture(scope="session")
def conformance():
    if "CURVEWRIGHT_CONFORMANCE" not in os.environ:
        pytest.skip("CURVEWRIGHT_CONFORMANCE does not name the folder of outside test data")
    return Path(os.environ["CURVEWRIGHT_CONFORMANCE"])


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def assert_refused(self, status, cause):
        """One line on stderr that names the cause."""
        lines = [line for line in self.err.splitlines() if line.strip()]
        assert (self.status, len(lines)) == (status, 1), self
        assert cause in lines[0] and "internal error" not in lines[0], self


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder. A lone string is split at spaces."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("curvewright.support.progress._DELAY", 3600)  # So that stderr does not depend on the time.

    def call(*arguments):
        capsys.readouterr()
        status = run(arguments[0].split() if len(arguments) == 1 else [str(word) for word in arguments])
        return Outcome(status, *capsys.readouterr())

    return call
