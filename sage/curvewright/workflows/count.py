"""Count the points of a binary curve."""

from collections.abc import Callable, Iterable
from typing import Any

from ..errors import BadInput, CouldNotFinish
from ..formats.elements import binary_field, reduced
from ..integers import IntegerLike, brief, parse_integer, shorten
from ..model import BinaryField
from ..reference.counting.agm import agm_trace
from ..reference.counting.binary_fields import default_field, element, proper_factor
from ..reference.counting.harley import harley_trace
from ..reference.counting.satoh import canonical_lift, velu_trace
from ..reference.counting.traces import in_gf4, subfield_trace
from ..sagemath import EllipticCurve
from ..second_opinion import gp
from .load import CurveLike, load_curve, load_integer

# For each method, the trace of y^2 + x y = x^3 + a6, and the largest degree that it finishes in a few minutes.
_METHODS: dict[str, tuple[Callable[[Any], int], int]] = {
    "satoh": (lambda a6: velu_trace(canonical_lift(EllipticCurve([1, 0, 0, 0, a6]))), 300),
    "agm": (agm_trace, 600),
    "harley": (harley_trace, 2048),
}


def count(
    curve: CurveLike | None = None,
    *,
    field: IntegerLike | None = None,
    modulus: str | Iterable[IntegerLike] | None = None,
    a2: IntegerLike | None = None,
    a6: IntegerLike | None = None,
    method: str = "harley",
) -> int:
    """Return the number of points on a binary curve, or on y^2 + x y = x^3 + a2 x^2 + a6 over a field of size 2^d.

    ``modulus`` lists its exponents. ``method`` is "satoh", "agm" or "harley". PARI confirms the result.

    EXAMPLES::

        sage: from curvewright import count
        sage: count(field=2^9, modulus=[9, 6, 5, 3, 2, 1, 0], a6=7)
        548
    """
    if method not in _METHODS:
        raise BadInput(f"the method must be one of {', '.join(_METHODS)}, not {method!r}")
    trace_of, most = _METHODS[method]
    if curve is not None and all(option is None for option in (field, modulus, a2, a6)):
        loaded = load_curve(curve)
        if not isinstance(loaded.field, BinaryField):
            raise BadInput(f"{loaded.name} is over a prime field, and this needs a binary field")
        K, a, b = _field(loaded.field.size, loaded.field.exponents, most, method), loaded.a, loaded.b
    elif curve is None and field is not None and a6 is not None:
        K = _field(load_integer(field, "the field's size"), modulus, most, method)
        a, b = reduced(parse_integer(a2 or 0, "a2"), K, "a2"), reduced(parse_integer(a6, "a6"), K, "a6")
    else:
        raise BadInput("give either a curve, or --field and --a6")
    if b == 0:
        raise BadInput("the curve is singular: a6 is 0")
    trace = (subfield_trace if in_gf4(element(K, b)) else trace_of)(element(K, b))
    order = K.size + 1 - (-trace if element(K, a).trace() else trace)
    if order != gp("binary", "cw_binary_count", sum(1 << e for e in K.exponents), a, b):
        raise CouldNotFinish("Sage and GP disagree on the number of points")
    return order


def _field(size: int, modulus: str | Iterable[IntegerLike] | None, most: int, method: str) -> BinaryField:
    d = size.bit_length() - 1
    if d < 1 or size != 1 << d:
        raise BadInput(f"the field's size must be a power of two, and {brief(size)} is not")
    if d > most:
        raise BadInput(f"the method {method} is limited to degree {most}, and the field has degree {d}")
    if modulus is None:
        return default_field(d)
    listed = modulus.split(",") if isinstance(modulus, str) else modulus
    exponents = [parse_integer(e, "an exponent of the modulus") for e in listed]
    if len(set(exponents)) < len(exponents) or max(exponents, default=0) != d:
        raise BadInput(f"the modulus must list distinct exponents, of which the largest is {d}")
    if factor := proper_factor(field := binary_field(exponents)):
        raise BadInput(f"the modulus is reducible: it has the factor {shorten(str(factor))}")
    return field
