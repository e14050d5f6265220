"""Bitcoin's Schnorr signatures [BIP340], in the symbols of its specification."""

import hashlib
from typing import Protocol

from curvewright.model import Curve
from curvewright.reference.groups.elliptic import Point


class Group(Protocol):
    def lift(self, x: int) -> Point: ...

    def add(self, first: Point, second: Point) -> Point: ...

    def multiply(self, k: int, base: Point, /) -> Point: ...


def tagged_hash(name: str, data: bytes) -> int:
    tag = hashlib.sha256(f"BIP0340/{name}".encode()).digest()
    return int.from_bytes(hashlib.sha256(tag + tag + data).digest())


def with_even_y(group: Group, curve: Curve, k: int) -> tuple[int, bytes]:
    """Return k or n - k, whichever gives a multiple of G with an even y; and that point's x."""
    point = group.multiply(k, curve.generator)
    assert point
    x, y = point
    return k if y % 2 == 0 else curve.order - k, x.to_bytes(32)


def sign(group: Group, curve: Curve, secret: int, m: bytes, a: bytes) -> bytes:
    """The secret is in [1, n - 1], and ``a`` is the auxiliary data."""
    n = curve.order
    d, P = with_even_y(group, curve, secret)
    t = (d ^ tagged_hash("aux", a)).to_bytes(32)
    k, R = with_even_y(group, curve, tagged_hash("nonce", t + P + m) % n)
    e = tagged_hash("challenge", R + P + m) % n
    return R + ((k + e * d) % n).to_bytes(32)


def verify(group: Group, curve: Curve, pk: bytes, m: bytes, sig: bytes) -> bool:
    p, n = curve.field.size, curve.order
    P = group.lift(int.from_bytes(pk)) if int.from_bytes(pk) < p else None
    r, s = int.from_bytes(sig[:32]), int.from_bytes(sig[32:])
    if P is None or r >= p or s >= n:
        return False
    e = tagged_hash("challenge", sig[:32] + pk + m) % n
    R = group.add(group.multiply(s, curve.generator), group.multiply(n - e, P))
    return R is not None and R[1] % 2 == 0 and R[0] == r
