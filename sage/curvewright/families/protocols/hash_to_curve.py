"""Hashing to an elliptic curve over a prime field [RFC9380], by the suite that `constants` gives."""

from collections.abc import Iterable
from functools import cached_property

from curvewright.model import Case, Curve
from curvewright.reference.hashing.maps import ShallueVanDeWoestijne
from curvewright.reference.hashing.onward import hashing_rules
from curvewright.reference.hashing.suites import Suite, suite_of
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.hashing import agreed_suite, message_cases, random_message_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.elements.chord import ChordElements, WeierstrassElements
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols.hash_to_curve import HashToCurve
from curvewright_codegen.protocols.protocol import Protocol

from .elements import elements_of
from .protocol import CurveProtocol


class Rfc9380(CurveProtocol[Curve]):
    parts = (HashToCurve.part,)
    limit = "needs a field that is not tiny, and a cofactor that n does not divide"

    def suits(self) -> bool:
        """Tell whether the curve has any suite.

        Shallue and van de Woestijne's map is tried first, since the curve's own map may need a search for an isogeny.
        """
        return (suite_of(self.curve, ShallueVanDeWoestijne.name) or suite_of(self.curve)) is not None

    @cached_property
    def suite(self) -> Suite:
        suite = agreed_suite(self.curve)
        assert suite
        return suite

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        own = elements_of(self.curve, law)
        model = own if isinstance(own, ChordElements) else WeierstrassElements(law.options, law)
        return (HashToCurve(law.options, own, model, hashing_rules(self.suite)),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        return {"messages": distinct("hashing", message_cases(self.suite, Stream(seed, "messages")))}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_message_cases(self.suite, stream)
