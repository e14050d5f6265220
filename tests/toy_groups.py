"""A toy group of each family, with every element's encodings, from textbook laws on plain integers.

Each group is listed as the multiples of its generator. So the sum of elements i and j is element i + j, and a test
needs no law of its own.
"""

from dataclasses import dataclass
from functools import cache, partial
from itertools import product

import binary_oracle
import genus2_oracle
import oracle
from curvewright import Curve, PrimeField, load_curve
from curvewright.model import padded


@dataclass(frozen=True)
class Toy:
    """``encodings[i]`` are those of i G, with the usual one first. Schnorr's tags hash the ``description``."""

    curve: object
    encodings: list[tuple[bytes, ...]]
    description: str

    @property
    def n(self):
        return len(self.encodings)

    def element(self, i):
        return self.encodings[i % self.n][0]

    def scalar(self, k):
        return (k % self.n).to_bytes(self.curve.scalar_bytes)


def _toy(curve, add, identity, generator, encode, *words):
    multiples = [identity]
    while (following := add(multiples[-1], generator)) != identity:
        multiples.append(following)
    assert len(multiples) == curve.order
    kind, *numbers = *words, curve.order, curve.cofactor
    return Toy(curve, [*map(encode, multiples)], " ".join([kind, *(f"{number:x}" for number in numbers)]))


def _sec1(point, parity=lambda point: point[1] % 2):
    return (bytes([4, *point]), bytes([2 + parity(point), point[0]])) if point else (bytes(3), bytes(2))


def weierstrass(p, a, n, cofactor):
    for b in range(p):
        points = oracle.all_points(p, a, b)
        if (4 * a**3 + 27 * b**2) % p and len(points) + 1 == n * cofactor:
            G = next(P for P in points if oracle.multiply(p, a, n, P) is None)
            curve = Curve(PrimeField(p), a, b, G, n, cofactor)
            return _toy(curve, partial(oracle.add, p, a), None, G, _sec1, "weierstrass", p, a, b, *G)
    raise AssertionError("there is no such curve")


def montgomery(p, A, B):
    def add(P, Q):
        if P is None or (P[0] == Q[0] and (P[1] + Q[1]) % p == 0):
            return None if P else Q
        rise, run = (3 * P[0] ** 2 + 2 * A * P[0] + 1, 2 * B * P[1]) if P == Q else (Q[1] - P[1], Q[0] - P[0])
        slope = rise * pow(run, -1, p)
        u = (B * slope**2 - A - P[0] - Q[0]) % p
        return u, (slope * (P[0] - u) - P[1]) % p

    curve = load_curve(field=p, form="montgomery", a=A, b=B)
    G = curve.form.generator
    return _toy(curve, add, None, G, _sec1, "montgomery", p, A, B, *G)


def edwards(p, a, d):
    def add(P, Q):
        twist = d * P[0] * Q[0] * P[1] * Q[1]
        x, y = P[0] * Q[1] + P[1] * Q[0], P[1] * Q[1] - a * P[0] * Q[0]
        return x * pow(1 + twist, -1, p) % p, y * pow(1 - twist, -1, p) % p

    def encode(P):
        length = p.bit_length() // 8 + 1
        return (P[1] + (P[0] % 2 << (8 * length - 1))).to_bytes(length, "little"), bytes([4, *P])

    curve = load_curve(field=p, form="edwards", a=a, d=d)
    G = curve.form.generator
    return _toy(curve, add, (0, 1), G, encode, "edwards", p, a, d, *G)


def binary(q, a, b):
    curve = load_curve(field=q, a=a, b=b)
    mul = partial(binary_oracle.multiply, curve.field)

    def divide(x, y):
        return next(z for z in range(q) if mul(z, y) == x)

    def add(P, Q):
        if P is None or (P[0] == Q[0] and P[1] ^ Q[1] == P[0]):
            return None if P else Q
        slope = P[0] ^ divide(P[1], P[0]) if P == Q else divide(P[1] ^ Q[1], P[0] ^ Q[0])
        x = mul(slope, slope) ^ slope ^ P[0] ^ Q[0] ^ a
        return x, mul(slope, P[0] ^ x) ^ x ^ P[1]

    encode = partial(_sec1, parity=lambda point: divide(point[1], point[0]) % 2)
    return _toy(curve, add, None, curve.generator, encode, "binary", curve.field.modulus, a, b, *curve.generator)


def genus2(q, h):
    """Sage's own Jacobian adds the divisors."""
    curve, _ = genus2_oracle.toy_with_a_point(q, h)
    _, G = curve.sage()

    def encode(D):
        u, v = ([int(c) if q % 2 else c.to_integer() for c in part.list()] for part in D)
        u0, u1, _ = padded(tuple(u), 3)
        v0, v1 = padded(tuple(v), 2)
        return (bytes([7 - len(u), u1, u0, v1, v0]) if len(u) > 1 else bytes(5),)

    u, v = curve.generator
    start = ("genus2", q) if q % 2 else ("binary-genus2", curve.field.modulus)
    numbers = *curve.f, *padded(curve.h, 3), *padded(u, 3), *padded(v, 2)
    return _toy(curve, lambda first, second: first + second, G - G, G, encode, *start, *numbers)


TOYS = {
    "prime order": partial(weierstrass, 31, 28, 31, 1),
    "order 3": partial(weierstrass, 31, 1, 3, 8),
    "an isomorphism and a cofactor": partial(weierstrass, 127, 3, 17, 8),
    "an endomorphism": partial(weierstrass, 73, 0, 67, 1),
    "Montgomery": partial(montgomery, 103, 4, 5),
    "Edwards": partial(edwards, 137, 136, 10),
    "Edwards, not complete": partial(edwards, 101, 2, 7),
    "binary": partial(binary, 128, 0, 3),
    "genus 2": partial(genus2, 7, ()),
    "binary genus 2": partial(genus2, 8, (0, 1)),
}


@cache
def toy(name):
    return TOYS[name]()


def every_string(toy):
    """Yield each string that could be taken for an element, with a few first bytes and coordinates beyond the field."""
    size = toy.curve.field.size
    for length in {len(string) for string in toy.encodings[1]}:
        tags = range(256) if length < 3 else (0, 4, 5, 6) if length == 3 else (0, 4, 5)
        values = range(256) if length < 3 else range(min(256, size + 1))
        yield from map(bytes, product(tags, *[values] * (length - 1)))
