"""Recoverable ECDSA, on an elliptic curve whose cofactor leaves room for the recovery id in one byte."""

from collections.abc import Iterable

from curvewright.model import Case, Curve
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.protocols import Protocols
from curvewright.suites.recovery import Recovery, random_recovery_cases, recovery_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols import recovery
from curvewright_codegen.protocols.protocol import Protocol

from .protocol import CurveProtocol

_MOST_MULTIPLES = 128  # The id is 2 j + b, for x = r + j n.


class RecoverableEcdsa(CurveProtocol[Curve]):
    """Its signatures discard the nonces that Sec1's do, and that protocol keeps such calls out of the twins."""

    parts = (recovery.Recovery.part,)
    limit = f"needs a field of at most {_MOST_MULTIPLES} n elements"

    def suits(self) -> bool:
        return self.curve.field.size <= _MOST_MULTIPLES * self.curve.order

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        return (recovery.Recovery(law.options, law),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        answers = Recovery(Protocols(self.curve, hash_name))
        return {"recovery": distinct("recovery", recovery_cases(answers, Stream(seed, "recovery")))}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_recovery_cases(Recovery(Protocols(self.curve, hash_name)), stream)
