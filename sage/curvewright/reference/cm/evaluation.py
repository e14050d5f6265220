"""From the values of an invariant to the integers of its polynomial. A ball is rounded only if it holds one integer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from math import ceil
from typing import Any

from curvewright.support.errors import CouldNotFinish
from curvewright.support.progress import announce, progress
from curvewright.support.sage_types import Ball, Integer, Polynomial
from curvewright.support.sagemath import ZZ, ComplexBallField, PolynomialRing

from .costs import size
from .double_eta import DoubleEta
from .eta import Etas, deducible, eta_values, representative
from .forms import Form, conductor
from .invariants import Hilbert, Weber
from .modular import Series

Mapper = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterator[Any]]  # It acts as starmap does.
_Root = tuple[Ball, bool]  # A root, and whether its conjugate is another root.
_GUARD_BITS = 64
_ETAS_IN_A_TASK = 50


def unique_integer(ball: Ball) -> Integer:
    """The one integer in a complex ball, or None if there is not exactly one."""
    real = ball.real()
    if not real.is_finite() or not real.rad() < 0.5:
        return None
    nearest = real.mid().round()
    return nearest if real.contains_exact(nearest) and ball.imag().contains_zero() else None


def _rounded(name: str, balls_at: Callable[[int], Polynomial], precision: int) -> tuple[Polynomial, int]:
    """The polynomial over ZZ, and about the least precision that proves it."""
    for _ in range(4):
        balls = balls_at(precision).list()
        coefficients = [unique_integer(ball) for ball in balls]
        widest: Ball = max((ball.real().rad() for ball in balls), default=0)
        needed = 1
        if widest:
            # Each further bit of precision halves the radius, which must be below 1/2.
            missing_bits = ceil(min(float(widest.log2()), precision)) + 1
            needed = precision + missing_bits
        if all(c is not None for c in coefficients):
            return PolynomialRing(ZZ, "x")(coefficients), max(needed, 1)
        precision = max(needed, precision) + _GUARD_BITS
    raise CouldNotFinish(f"the {name} polynomial did not come out whole")


def _product(factors: Sequence[Polynomial]) -> Polynomial:
    """Multiply by a product tree. Each half takes every other factor, so that the halves have the same size."""
    return factors[0] if len(factors) == 1 else _product(factors[::2]) * _product(factors[1::2])


def _with_roots(roots: Sequence[_Root]) -> Polynomial:
    ring = PolynomialRing(roots[0][0].parent(), "x")

    def factor(value: Ball, is_paired: bool) -> Polynomial:
        x = value.real()
        y = value.imag()
        return ring([x * x + y * y, -2 * x, 1] if is_paired else [-x, 1])

    return _product([*starmap(factor, roots)])


def by_series(invariant: Hilbert | Weber) -> tuple[Polynomial, int]:
    """Compute the polynomial and its precision by the method of [KSZ02], with a series for each root."""
    classes = [*invariant.classes()]

    def balls_at(precision: int) -> Polynomial:
        functions = Series(precision)
        listed = progress(classes, f"D = {invariant.D}")
        return _with_roots([(invariant.value(form, functions), is_paired) for form, is_paired in listed])

    return _rounded(invariant.name, balls_at, ceil(size(invariant)[1]) + _GUARD_BITS)


def by_shared_etas(invariant: Weber | DoubleEta, mapper: Mapper = starmap, parts: int = 1) -> tuple[Polynomial, int]:
    """Compute the polynomial and its precision from values of eta that the roots share.

    The ``mapper`` sums the series, and multiplies the factors in so many ``parts``.
    """
    classes = [*invariant.classes()]
    title = f"D = {invariant.D}"
    needed = {representative(each) for form, _ in classes for each in invariant.eta_arguments(form)}
    deduced = deducible(needed)
    summed = sorted(needed - deduced.keys())
    tasks = [summed[i : i + _ETAS_IN_A_TASK] for i in range(0, len(summed), _ETAS_IN_A_TASK)]

    def balls_at(precision: int) -> Polynomial:
        known: dict[Form, Ball] = {}
        for values in progress(mapper(eta_values, ((precision, task) for task in tasks)), title, len(tasks)):
            known |= values
        with announce(f"{title}: multiplying"):
            functions = Etas(precision, known)
            for form, J in deduced.values():
                functions.deduce(form, J)
            roots = [(invariant.value(form, functions), is_paired) for form, is_paired in classes]
            shares = [(roots[i::parts],) for i in range(min(parts, len(roots)))]
            return _product(list(mapper(_with_roots, shares)))

    return _rounded(invariant.name, balls_at, ceil(size(invariant)[1]) + _GUARD_BITS)


def hecke_numerators(invariant: DoubleEta) -> tuple[Polynomial, Polynomial]:
    """U and V over ZZ with 2 f W'(w) j = U(w) + V(w) sqrt(-D), at each root w of the class polynomial W [EM03].

    The coefficients of W'(w) j lie in the maximal order. So the conductor f is needed to make those of V whole.
    """
    forms = invariant.system()
    D = invariant.D
    f = conductor(D)

    def joined(terms: Sequence[tuple[Polynomial, Polynomial]]) -> tuple[Polynomial, Polynomial]:
        """Add fractions, each given as its numerator and its denominator."""
        if len(terms) == 1:
            return terms[0]
        a, b = joined(terms[::2])
        c, d = joined(terms[1::2])
        return a * d + b * c, b * d

    def balls_at(part: Callable[[Ball], Ball], precision: int) -> Polynomial:
        functions = Etas(precision, {})
        ring = PolynomialRing(ComplexBallField(precision), "x")
        terms = [(ring(2 * f * functions.j(form)), ring([-invariant.value(form, functions), 1])) for form in forms]
        numerator, _ = joined(terms)
        return ring([part(coefficient) for coefficient in numerator.list()])

    def coefficient_of_U(z: Ball) -> Ball:
        return z.real()

    def coefficient_of_V(z: Ball) -> Ball:
        return z.imag() / z.real().parent()(D).sqrt()

    precision = ceil(sum(map(invariant.bits, forms)) + Hilbert(D).bits((1, 0, 0))) + _GUARD_BITS
    U, _ = _rounded(invariant.name, partial(balls_at, coefficient_of_U), precision)
    V, _ = _rounded(invariant.name, partial(balls_at, coefficient_of_V), precision)
    return U, V
