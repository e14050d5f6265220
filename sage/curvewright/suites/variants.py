"""Cases that follow from a kit's choices."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from curvewright.model import AnyCurve, Case, KitSpec
from curvewright.support.seeds import Stream
from curvewright_codegen.kit.operations import (
    BLINDED,
    EDDSA_IN_PIECES,
    EDDSA_VERIFY,
    HARDENED,
    HASH_FINISH,
    OPERATIONS,
    SELF_TEST,
)
from curvewright_codegen.kit.signatures import KitOperation

_BLINDED = [operation.name for operation in BLINDED]


def cases_for(offered: Iterable[KitOperation], cases: Iterable[Case]) -> list[Case]:
    """Without those for a function that the kit does not have."""
    lacking = OPERATIONS.keys() - {operation.name for operation in (*offered, SELF_TEST)}
    return [case for case in cases if case.operation not in lacking]


def hardened_cases(cases: Iterable[Case]) -> list[Case]:
    """The verdicts are those of the plain functions. One of each kind will do, since the same code runs."""
    names = {plain.name: hardened.name for plain, hardened in HARDENED.items()}
    kinds = {(case.operation, case.flag, case.output): case for case in cases if case.operation in names}

    def is_blank(case: Case) -> bool:
        return case.operation == "verify" and not any(case.inputs[2][: len(case.inputs[0]) // 2])

    return [
        replace(case, operation=names[case.operation], output=None if is_blank(case) else case.output)
        for case in kinds.values()
    ]


def streamed_cases(cases: Iterable[Case]) -> list[Case]:
    """Return verifications of EdDSA with the message in pieces: one for each flag, verdict and length of message."""
    whole = (case for case in cases if case.operation == EDDSA_VERIFY.name)
    kinds = {(case.flag, case.output, len(case.inputs[2])): case for case in whole}
    return [replace(case, operation=EDDSA_IN_PIECES[-1].name) for case in kinds.values()]


def hash_cases(spec: KitSpec) -> list[Case]:
    """Lengths on both sides of each limit of the padding, for blocks of 64 bytes and of 128."""
    lengths = (0, 1, 55, 56, 63, 64, 65, 111, 112, 127, 128, 129, 300) if spec.choices.wants("hash") else ()
    return [
        Case(
            HASH_FINISH.name, (message,), hashlib.new(spec.hash, message).digest(), "Boundary", f"{len(message)} bytes"
        )
        for message in map(Stream(bytes(32), "hash").take, lengths)
    ]


def blinded_cases(curve: AnyCurve, cases: Iterable[Case], stream: Stream) -> Iterator[Case]:
    """Blinding changes no result. It refuses entropy that is too short, or is 0 mod n."""
    length, n = curve.scalar_bytes + 16, curve.order
    for case in cases:
        if case.operation in _BLINDED:
            fresh = stream.take(length)
            twin = replace(case, operation=f"{case.operation}_blinded")
            for entropy in (fresh, fresh[1:], n.to_bytes(length)) if case.flag == "Random" else (fresh,):
                usable = len(entropy) == length and int.from_bytes(entropy) % n
                yield replace(twin, inputs=(*case.inputs, entropy), output=case.output if usable else None)
