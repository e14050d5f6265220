"""Run requests through a firmware image, in Unicorn."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from curvewright.model import Case
from curvewright.support.data import data_dir
from curvewright.support.errors import CouldNotFinish
from curvewright.support.progress import progress
from curvewright.support.toolchain import THREADS, compile_c, threads

from .firmware import Image

# Each batch starts an emulator, which translates the firmware anew. So there are only enough to share the work evenly.
_BATCHES = 3 * THREADS


@dataclass(frozen=True)
class Call:
    """One call of a public function. ``trace`` hashes its addresses, and ``residue`` what it left on the stack.

    ``cycles`` are modelled by emulator/cycles.h, and are 0 on a core that has no model. ``longest_gap`` is
    the most of them, or else of instructions, that passed without a call of the image's hook.
    """

    function: str
    instructions: int
    cycles: int
    stack: int
    trace: int
    residue: int
    longest_gap: int


@dataclass(frozen=True)
class Answer:
    case: Case
    text: str
    calls: tuple[Call, ...]

    @property
    def fatal(self) -> bool:
        return self.text.startswith(("a crash", "no answer"))


def unicorn_folder() -> Path:
    found = find_spec("unicorn")
    if not (found and found.origin and find_spec("elftools")):
        raise CouldNotFinish("a device's kit is checked in an emulator, which needs: pip install unicorn pyelftools")
    return Path(found.origin).parent


class Emulator:
    """A request that takes more than ``most_instructions`` counts as a hang."""

    def __init__(self, core: str, most_instructions: int, folder: Path) -> None:
        self.core = core
        self._most = most_instructions
        unicorn = unicorn_folder()
        library = min((unicorn / "lib").glob("libunicorn*.2*"), default=unicorn / "lib/libunicorn.a")
        arguments: list[str | Path] = ["-O2", "-I", unicorn / "include", data_dir("emulator") / "emulator.c", library]
        self._program = compile_c(
            [*arguments, "-Xlinker", "-rpath", "-Xlinker", library.parent], folder / "emulator", "the emulator"
        )

    def run(self, image: Image, cases: Sequence[Case], *, traced: bool = False) -> list[Answer]:
        """The answers come in the order of the cases. A crash or a hang ends a batch, whose later cases get none."""
        batches = [range(first, len(cases), _BATCHES) for first in range(min(len(cases), _BATCHES))]
        answers: dict[int, Answer] = {}
        with threads() as pool:
            results = pool.map(lambda batch: self._batch(image, [cases[i] for i in batch], traced), batches)
            for batch, result in zip(progress(batches, "tracing" if traced else "emulating"), results, strict=True):
                answers.update(zip(batch, result, strict=False))
                if result[-1].fatal:
                    break
        return [answers[i] for i in sorted(answers)]

    def _batch(self, image: Image, cases: Sequence[Case], traced: bool) -> list[Answer]:
        names = {address: name for name, address in image.functions.items()}
        command = [self._program, self.core, image.path, self._most, int(traced), image.static_base]
        command += [image.entry, image.hook, *names]
        requests = "".join(case.request + "\n" for case in cases)
        done = subprocess.run([*map(str, command)], input=requests, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise CouldNotFinish(f"the emulator ended with status {done.returncode}: {done.stderr.strip()}")
        answers = []
        for case, line in zip(cases, done.stdout.splitlines(), strict=False):
            text, *records = line.split("\t")
            numbers = ([*map(int, record.split())] for record in records)
            answers.append(Answer(case, text, tuple(Call(names[address], *rest) for address, *rest in numbers)))
        return answers
