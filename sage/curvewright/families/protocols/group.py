"""The scalars and the elements of any curve's group."""

from collections.abc import Iterable
from itertools import chain

from curvewright.model import AnyCurve, Case
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.groups.element_cases import element_cases, random_element_cases
from curvewright.suites.groups.scalar_cases import Scalars, random_scalar_cases, scalar_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols.group import GroupFunctions
from curvewright_codegen.protocols.protocol import Protocol

from .elements import elements_of, encoded_group
from .protocol import CurveProtocol


class WholeGroup(CurveProtocol[AnyCurve]):
    parts = (GroupFunctions.part,)
    limit = "needs a cofactor that n does not divide"

    def suits(self) -> bool:
        """Tell whether the order of an element shows that it is a multiple of the generator.

        If n divides the cofactor, the curve may have a second group of order n.
        """
        return self.curve.cofactor % self.curve.order != 0

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        return (GroupFunctions(law.options, elements_of(self.curve, law)),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        stream = Stream(seed, "elements")
        return {
            "scalars": distinct("scalar", scalar_cases(Scalars(self.curve), stream)),
            "elements": distinct("element", element_cases(encoded_group(self.curve), stream)),
        }

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        scalars = random_scalar_cases(Scalars(self.curve), stream)
        return chain(scalars, random_element_cases(encoded_group(self.curve), stream))
