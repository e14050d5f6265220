"""A suite's way from its map's curve to our Weierstrass model, as polynomials that another program can evaluate."""

from math import prod

from curvewright.formats.other_forms import weierstrass_coefficients
from curvewright.model import MONTGOMERY, Form, HashingRules, RationalMap
from curvewright.reference.fields.prime import prime_field
from curvewright.support.errors import CouldNotFinish

from .expansion import element_bytes
from .maps import Elligator2
from .suites import Suite

# The longest way is the 4-isogeny of [RFC7748], 4.2. Its x has degree 4, and its y/t, a derivative of x, at most 6.
_MOST_DEGREE = 6
_SAMPLES = 32
Polynomial = tuple[int, ...]


def onward_map(suite: Suite) -> RationalMap | None:
    """Return ``suite.onward`` as a rational map, or None if the suite's map already lands on our model."""
    if not isinstance(suite.mapping, Elligator2):
        return suite.isogeny.maps if suite.isogeny else None
    p = suite.mapping.p
    J = suite.mapping.first
    K = suite.mapping.second
    points = {suite.mapping(u) for u in range(_SAMPLES)}
    images = {}
    for s, t in points:
        image = suite.onward((s, t)) if t else None
        if image:
            images[s, t] = image

    # Most suites only change the form: x = (s + J/3)/K and y = t/K.
    over_K = pow(K, -1, p)
    shift = (J * pow(3 * K, -1, p)) % p
    same_model = weierstrass_coefficients(p, Form(MONTGOMERY, J, K, None)) == (suite.curve.a, suite.curve.b)
    if same_model and all(y == (t * over_K) % p for (_, t), (_, y) in images.items()):
        return RationalMap((shift, over_K), (1,), (over_K,), (1,))

    # A published suite may add a scaling or an isogeny. Its field is large, so its values there fix it.
    x_parts = _interpolate(p, {s: x for (s, _), (x, _) in images.items()})
    y_parts = _interpolate(p, {s: y * pow(t, -1, p) for (s, t), (_, y) in images.items()})
    return RationalMap(*x_parts, *y_parts)


def _interpolate(p: int, values: dict[int, int]) -> tuple[Polynomial, Polynomial]:
    """Return the quotient of polynomials of degree at most 6 that takes these values. Any 13 of them leave only one."""
    ring = prime_field(p)["s"]
    through_all = ring.lagrange_polynomial(list(values.items()))
    vanishing = prod(ring.gen() - s for s in values)
    numerator, denominator = through_all.rational_reconstruction(vanishing, _MOST_DEGREE, _MOST_DEGREE)
    if len(values) <= 2 * _MOST_DEGREE + 1 or any(numerator(s) != denominator(s) * values[s] for s in values):
        raise CouldNotFinish("the suite's way to the curve is no rational map of small degree")
    return tuple(map(int, numerator.list())), tuple(map(int, denominator.list()))


def hashing_rules(suite: Suite) -> HashingRules:
    """Return all the numbers of a suite."""
    m = suite.mapping
    assert m.Z is not None
    length = element_bytes(m.p, suite.security)
    onward = onward_map(suite)
    return HashingRules(
        suite.name, suite.hash, suite.security, length, m.name, m.first, m.second, m.Z, onward, suite.h_eff
    )
