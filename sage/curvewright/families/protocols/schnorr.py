"""Schnorr's signatures, on any curve."""

from collections.abc import Iterable
from functools import cached_property

from curvewright.model import AnyCurve, Case
from curvewright.reference.protocols.schnorr import schnorr_rules
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.schnorr import Schnorr, random_schnorr_cases, schnorr_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols import schnorr
from curvewright_codegen.protocols.protocol import Protocol

from .elements import elements_of, encoded_group
from .group import WholeGroup
from .protocol import CurveProtocol


class SchnorrSignatures(CurveProtocol[AnyCurve]):
    parts = (schnorr.Schnorr.part,)
    limit = WholeGroup.limit

    def suits(self) -> bool:
        return WholeGroup(self.curve).suits()

    @cached_property
    def answers(self) -> Schnorr:
        return Schnorr(encoded_group(self.curve))

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        return (schnorr.Schnorr(law.options, elements_of(self.curve, law), schnorr_rules(self.curve)),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        return {"schnorr": distinct("Schnorr", schnorr_cases(self.answers, Stream(seed, "schnorr")))}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_schnorr_cases(self.answers, stream)
