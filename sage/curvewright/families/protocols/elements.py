"""Each family's elements, for the suites and for the generator. Protocols on any group start from this."""

from functools import lru_cache

from curvewright.model import EDWARDS, AnyCurve, Genus2Curve
from curvewright.suites.groups.divisors import DivisorGroup
from curvewright.suites.groups.elliptic import elliptic_group
from curvewright.suites.groups.encoded import EncodedGroup
from curvewright_codegen.elements.chord import BinaryElements, MontgomeryElements, WeierstrassElements
from curvewright_codegen.elements.edwards import EdwardsElements
from curvewright_codegen.elements.elements import Elements
from curvewright_codegen.elements.genus2 import DivisorElements
from curvewright_codegen.groups.edwards.law import EdwardsLaw
from curvewright_codegen.groups.law import GroupLaw


@lru_cache(maxsize=2)
def encoded_group(curve: AnyCurve) -> EncodedGroup:
    """Protocols share one, since it remembers its products."""
    return DivisorGroup(curve) if isinstance(curve, Genus2Curve) else elliptic_group(curve)


def elements_of(curve: AnyCurve, law: GroupLaw) -> Elements:
    """Return the elements in the curve's own form, given the law of its model."""
    options = law.options
    if curve.genus == 2:
        return DivisorElements(options, law)
    if curve.form is None:
        return BinaryElements(options, law) if law.field.binary else WeierstrassElements(options, law)
    if curve.form.kind == EDWARDS:
        return EdwardsElements(options, EdwardsLaw(options, law.field, curve, curve.form))
    return MontgomeryElements(options, law, curve.form)
