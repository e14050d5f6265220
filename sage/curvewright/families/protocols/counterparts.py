"""The Montgomery curve that goes with an Edwards one, and the reverse, so that one kit has XDH and EdDSA."""

from functools import lru_cache

from curvewright.formats import standard
from curvewright.model import Curve
from curvewright.reference.groups.conversion import converted
from curvewright.support.errors import NegativeAnswer

_MOST_COFACTOR_BITS = 32
# [RFC7748], section 4.2: these two are only isogenous, but it is they that X448 and Ed448 use.
_ISOGENOUS = {"Curve448": "Ed448", "Ed448": "Curve448"}


def has_own_form(curve: Curve, kind: str) -> bool:
    return curve.form is not None and curve.form.kind == kind


@lru_cache(maxsize=4)
def in_usable_form(curve: Curve, kind: str) -> Curve | None:
    """Return the curve or its counterpart, whichever has a form of this kind as its own.

    There is none for a curve in Weierstrass form, or for one whose cofactor is too long to clear.
    """
    if curve.form is None or curve.cofactor.bit_length() > _MOST_COFACTOR_BITS:
        return None
    if has_own_form(curve, kind):
        return curve
    for name, other in _ISOGENOUS.items():
        known, partner = standard.named(name), standard.named(other)
        if (
            isinstance(known, Curve)
            and isinstance(partner, Curve)
            and known.form == curve.form
            and known.field == curve.field
        ):
            return partner
    try:
        return converted(curve, kind)
    except NegativeAnswer:
        return None
