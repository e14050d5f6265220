"""Tiny Jacobians by enumeration, on plain integers."""

import random
from contextlib import suppress
from functools import cache, partial
from itertools import product
from math import prod

import binary_oracle
from curvewright import BinaryField, Genus2Curve, NegativeAnswer, PrimeField
from curvewright.model import trimmed
from curvewright.reference.fields.binary import default_field
from curvewright.reference.genus2.cantor import Jacobian
from curvewright.reference.genus2.kummer import KummerSurface
from curvewright.reference.genus2.orders import frobenius
from curvewright.reference.genus2.search import first_generator
from curvewright.support.sagemath import GF, ZZ, pari


def field_of(q):
    return PrimeField(q) if q % 2 else default_field(q.bit_length() - 1)


def _arithmetic(field):
    if isinstance(field, BinaryField):
        return int.__xor__, cache(partial(binary_oracle.multiply, field))
    return (lambda a, b: (a - b) % field.p), (lambda a, b: a * b % field.p)


@cache
def all_divisors(field, f, h):
    """Every (u, v) for which u divides v^2 + h v - f. The identity comes first."""
    (sub, mul), elements, found = _arithmetic(field), range(field.size), [((1,), ())]
    for weight in (1, 2):
        for v in product(elements, repeat=weight):
            defect = list(f)
            for (i, a), (j, b) in product(enumerate(v), [*enumerate(v), *enumerate(h)]):
                defect[i + j] = sub(defect[i + j], mul(a, b))
            for u in product(elements, repeat=weight):
                rest = defect.copy()
                for top, i in product(range(5, weight - 1, -1), range(weight)):
                    rest[top - weight + i] = sub(rest[top - weight + i], mul(rest[top], u[i]))
                if not any(rest[:weight]):
                    found.append(((*u, 1), trimmed(v)))
    return found


def random_curves(q, count, h=None, monic=True):
    rng, field = random.Random(q), field_of(q)
    while count:
        f = (*(rng.randrange(q) for _ in range(5)), 1 if monic else rng.randrange(1, q))
        chosen = trimmed([rng.randrange(q) for _ in range(3)]) if h is None else h
        if Jacobian(field, f, chosen).smooth:
            count -= 1
            yield field, f, chosen


def random_sextics(p, count):
    """Squarefree polynomials over GF(p), of degrees 6 and 5 in turn."""
    rng, ring = random.Random(p), GF(p)["x"]
    while count:
        F = ring([*(rng.randrange(p) for _ in range(6 - count % 2)), rng.randrange(1, p)])
        if F.gcd(F.derivative()) == 1:
            count -= 1
            yield F


@cache
def toy_with_a_point(q, h):
    """A curve whose generator has weight 1 and a prime order above q, and that generator as a divisor."""
    for field, f, _ in random_curves(q, 99, h):
        J = Jacobian(field, f, h)
        order = frobenius(J).order
        n = int(max(pari(order).factor()[0]))
        if n > q and order // n < 9:
            points = (P for x in range(q) for P in J.divisors_over(J.polynomial([x, 1])))
            for P in points:
                if not n * P:
                    return Genus2Curve(field, f, h, P.plain, n, order // n), P
    raise AssertionError("no curve serves")


@cache
def with_a_kummer_surface(p, h):
    """A curve with five random Weierstrass points, whose order has a prime factor above p/3."""
    rng, field, x = random.Random(p), PrimeField(p), GF(p)["x"].gen()
    while True:
        quintic = prod(x - root for root in rng.sample(range(p), 5))
        J = Jacobian(field, f := tuple(map(int, quintic - x.parent()(list(h)) ** 2 / 4)), h)
        with suppress(NegativeAnswer):
            order = KummerSurface(J) and frobenius(J).order
            n, times = map(int, ZZ(order).factor()[-1])
            if n > p // 3 and times == 1:
                return Genus2Curve(field, f, h, first_generator(J, order // n).plain, n, order // n)


# With h = 0, x^2 + x, a general h, and in characteristic 2 also curves that are not ordinary.
TINY = [*random_curves(7, 1, ()), *random_curves(5, 1), *random_curves(3, 1), *random_curves(8, 1, (0, 1, 1))]
TINY += [*random_curves(4, 1, (2, 3, 2)), *random_curves(4, 1, (0, 1)), *random_curves(2, 1, (1,))]
