"""One kit on trial: build it with a fault, and see which cases notice."""

import random
import resource
import subprocess
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from building import FAST, shell, write_files
from curvewright import load_curve
from curvewright.kits.files import kit_files, kit_of, options_of, subject_of
from curvewright.model import KitSpec
from curvewright.suites.collect import STANDARD_SEED
from curvewright.suites.variants import cases_for, hardened_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.kit.driver import driver_source
from mutation.mutants import mutants_of
from mutation.random_calls import random_cases

_CARRYLESS = ["-mpclmul"] if FAST else []
# The target and the flags of each kit. None has BMI2 and ADX, since with those the word programs are not C.
KITS = {
    "P-256": ("host", []),
    "secp128r2": ("portable32", []),
    "secp160k1": ("host", []),
    "M-221": ("host", []),
    "E-222": ("host", []),
    "K-233": ("host", _CARRYLESS),
    "sect113r1": ("portable32", []),
    "genus2-p127": ("host", []),
    "genus2-b83": ("host", _CARRYLESS),
    "gaudry-schost": ("host", []),
}
# The linker drops what nothing calls. So a fault in dead code gives the same program, as one in a constant branch does.
_COMPILE = "cc", "-ffunction-sections", "-fdata-sections", "-DCW_NO_DISPATCH", "-c", "-x", "c"
_LINK = "cc", "-s", "-Wl,--gc-sections", "-Wl,--build-id=none"
_MOST_SECONDS = 10  # Of CPU, so that a busy machine makes no hang. A sound kit takes a fraction of this.


@dataclass(frozen=True)
class Suite:
    cases: list
    requests: Path

    def first_to_fail(self, program):
        """The first case with a wrong answer, or None. A crash or a hang is a wrong answer."""
        with self.requests.open() as requests:
            run = subprocess.Popen(program, stdin=requests, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with run:
            resource.prlimit(run.pid, resource.RLIMIT_CPU, (_MOST_SECONDS, _MOST_SECONDS))
            wrong = (case for case in self.cases if run.stdout.readline().strip() != case.expected.encode())
            first = next(wrong, None)
            run.kill()
        return first


class Trial:
    def __init__(self, name, folder):
        self.name, self.folder, self.curve = name, folder, load_curve(name)
        target, self._flags = KITS[name]
        self.spec = KitSpec(self.curve, "cw", target, "sha256")
        self.files = kit_files(self.spec, {})
        write_files(folder, self.files)
        self.mutants = list(mutants_of(kit_of(self.spec), self.curve.order, self.files))

    def _compiled(self, text, name, level="-O1"):
        includes = "-I", self.folder / "include", "-I", self.folder / "src"
        shell(*_COMPILE, level, *self._flags, *includes, "-", "-o", self.folder / f"{name}.o", input=text)
        return self.folder / f"{name}.o"

    def _linked(self, objects, name):
        shell(*_LINK, *objects.values(), "-o", self.folder / name)
        return self.folder / name

    @cached_property
    def _objects(self):
        sources = {path: text for path, text in self.files.items() if path.startswith("src/") and path.endswith(".c")}
        sources["driver"] = driver_source(kit_of(self.spec), "cw")
        return {path: self._compiled(text, Path(path).stem) for path, text in sources.items()}

    @cached_property
    def sound(self):
        return self._linked(self._objects, "sound")

    def built(self, mutant, level="-O0"):
        """The mutant's program. The next call overwrites it. Optimising the changed file would double a run."""
        changed = self._compiled(mutant.text(), "mutant", level)
        return self._linked(self._objects | {mutant.path: changed}, "mutant")

    def is_the_same_program(self, mutant):
        return self.built(mutant, "-O1").read_bytes() == self.sound.read_bytes()

    def _suite(self, label, cases):
        assert self.sound.exists()
        suite = Suite(cases, self.folder / f"{label}.txt")
        suite.requests.write_text("".join(f"{case.request}\n" for case in cases))
        failing = suite.first_to_fail(self.sound)
        assert failing is None, f"the kit of {self.name} fails before any fault is planted: {failing}"
        return suite

    @cached_property
    def vectors(self):
        """The cases of the vector files."""
        suites = subject_of(self.curve).suites(self.spec.hash)
        return self._suite("vectors", cases_for(kit_of(self.spec).operations, chain(*suites.values())))

    @cached_property
    def additions(self):
        """What `check` adds for a kit, less its random calls: empty digests, and the hardened verification."""
        fresh = subject_of(self.curve).random_cases(options_of(self.spec), Stream(STANDARD_SEED, "random"))
        refused = [case for case in fresh if case.output is None and case.flag != "Random"]
        cases = refused + hardened_cases([*self.vectors.cases, *refused])
        return self._suite("additions", cases_for(kit_of(self.spec).operations, cases))

    @cached_property
    def random_calls(self):
        rng = random.Random(f"random calls for {self.name}")
        return self._suite(
            "random", random_cases(self.curve, self.vectors.cases + self.additions.cases, self.sound, rng)
        )
