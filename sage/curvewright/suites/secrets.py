"""Calls that differ only in what is secret. A sound kit uses the same addresses for them, and leaves the same stack."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from curvewright.model import Case
from curvewright.support.seeds import Stream
from curvewright_codegen.kit.operations import OPERATIONS

# Every function that takes a secret key, or the bytes to make one.
WITH_SECRETS = {name: operation for name, operation in OPERATIONS.items() if operation.secret_places}
_MOST_TRIES = 64  # For a secret that suits a call. Only in a toy group can all fail.


Twins = list[Case]  # Their outputs are that of the case that they were made from, and say nothing.


def field_twins(cases: Sequence[Case]) -> list[Twins]:
    """The field's functions take any operand to be secret. They do not wipe."""
    twins = []
    for operation, found in accepted_cases(cases).items():
        if operation.startswith("fe_"):
            alike = [case for case in found if [*map(len, case.inputs)] == [*map(len, found[-1].inputs)]]
            twins.append([alike[0], alike[len(alike) // 2], alike[-1]])
    return twins


def accepted_cases(cases: Sequence[Case]) -> dict[str, list[Case]]:
    accepted: dict[str, list[Case]] = {}
    for case in cases:
        if case.output is not None:
            accepted.setdefault(case.operation, []).append(case)
    return accepted


def with_other_secrets(model: Case, n: int, stream: Stream, count: int, is_usable: Callable[[Case], bool]) -> Twins:
    """The model's own scalar, then 1, then n - 2, whose last addition tends to be a doubling, then random ones."""
    places = WITH_SECRETS[model.operation].secret_places
    own = next((model.inputs[place] for place, kind in places.items() if kind == "scalar"), model.inputs[0])

    def scalars() -> Iterator[int]:
        yield from (int.from_bytes(own), 1, n - 2)
        yield from (1 + stream.below(n - 1) for _ in range(_MOST_TRIES))

    def twins() -> Iterator[Case]:
        for scalar in dict.fromkeys(scalars()):
            inputs = list(model.inputs)
            for place, kind in places.items():
                length = len(inputs[place])
                inputs[place] = scalar.to_bytes(length) if kind == "scalar" else stream.take(length)
            drawn = [inputs[place] for place, kind in places.items() if kind == "random" and inputs[place]]
            twin = replace(model, inputs=tuple(inputs))
            if all(int.from_bytes(string) % n for string in drawn) and is_usable(twin):
                yield twin

    return list(islice(twins(), count))


def takes_operands(operation: str) -> bool:
    return "operand" in WITH_SECRETS[operation].secret_places.values()


def operand_twins(accepted: Sequence[Case]) -> list[Twins]:
    """Return twins among the accepted cases of one function whose inputs are all secret scalars or elements.

    The suites have the identity, equal operands and opposite ones under flags of their own, so each flag gives a twin.
    The length of an input is no secret, and neither is the result of a comparison.
    """
    is_comparison = WITH_SECRETS[accepted[0].operation].output is None
    groups: dict[object, dict[str, Case]] = {}
    for case in accepted:
        public = *map(len, case.inputs), case.output if is_comparison else None
        groups.setdefault(public, {})[case.flag] = case
    return [list(by_flag.values()) for by_flag in groups.values()]
