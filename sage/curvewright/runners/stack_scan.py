"""Look for secrets on the stack that a kit's functions leave behind, on this machine."""

import os
import struct
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from curvewright.model import Case, Mismatch
from curvewright.suites.secrets import WITH_SECRETS, Twins
from curvewright_codegen.kit.driver import SCAN_INPUT_BYTES

_INPUTS = 8
_SECONDS = 120
_REPEATS = 8


@dataclass(frozen=True)
class Residue:
    """What a call left: a hash of its stack, and how deep anything but zeros lies."""

    digest: str
    depth: int


def scan_requests(cases: Sequence[Case]) -> bytes:
    """The bytes are laid out as the structure in kit/driver/scan.h."""
    packed = []
    for case in cases:
        packed.append(struct.pack("32s", case.operation.encode()))
        for place in range(_INPUTS):
            value = case.inputs[place] if place < len(case.inputs) else b""
            is_secret = place in WITH_SECRETS[case.operation].secret_places
            packed.append(struct.pack(f"=II{SCAN_INPUT_BYTES}s", len(value), is_secret, value))
    return b"".join(packed)


def residues(program: Path, cases: Sequence[Case], runner: Sequence[str] = ()) -> list[Residue]:
    """One for each case, until a crash or a hang. The program is a driver that was built with SCAN_STACK."""
    # The dynamic linker saves registers on the stack when it first binds a function. This makes every call a first one.
    environment = os.environ | {"LD_BIND_NOT": "1", "LD_BIND_NOW": ""}
    try:
        output = subprocess.run(
            [*runner, program, "scan"],
            input=scan_requests(cases),
            capture_output=True,
            env=environment,
            timeout=_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired as expired:
        output = expired.stdout or b""
    return [Residue(digest, int(depth)) for digest, depth in map(str.split, output.decode().splitlines())]


def stack_leaks(program: Path, twins: Sequence[Twins], runner: Sequence[str] = ()) -> Iterator[Mismatch]:
    remaining = iter(residues(program, list(chain.from_iterable(twins)), runner))
    for group in twins:
        found = list(islice(remaining, len(group)))
        if len(found) < len(group):
            yield Mismatch(program.name, retried(group[len(found)]), "a crash, or no answer")
            return
        if len(set(found)) > 1 and not _agree_when_repeated(program, group, runner):
            yield Mismatch(program.name, retried(group[0]), left_on_the_stack(group[0].operation))


def _agree_when_repeated(program: Path, twins: Twins, runner: Sequence[str]) -> bool:
    """Return whether there is one residue that each of the twins leaves in some run.

    The same call need not always leave the same stack. When the dynamic linker binds a function, it saves the registers
    by XSAVEC, which omits the vector state if the processor knows it to be zero. That knowledge depends on when the
    process was last interrupted. A secret on the stack, however, tells the twins apart in every run.

    One driver makes all the runs, since the stack holds addresses, and those differ from one driver to the next.
    Each twin's runs come in a row. If the twins took turns, a timer in step with them could always strike the same one.
    """
    found = iter(residues(program, [twin for twin in twins for _ in range(_REPEATS)], runner))
    left_by_each = [set(islice(found, _REPEATS)) for _ in twins]
    return bool(set.intersection(*left_by_each))


def retried(case: Case) -> Case:
    return replace(case, flag="ConstantTime", reason="the same call with another secret")


def left_on_the_stack(function: str) -> str:
    return f"a leak: {function} left on the stack what depends on its secret"
