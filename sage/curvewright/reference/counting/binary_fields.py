"""Binary fields as Sage objects, and their default moduli."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

from ...model import BinaryField
from ...sagemath import GF, PolynomialRing


def _polynomial(exponents: Iterable[int]) -> Any:
    return PolynomialRing(GF(2), "t")(dict.fromkeys(exponents, 1))


def default_field(d: int) -> BinaryField:
    """With the least irreducible trinomial, or else the least pentanomial."""
    trinomials = ((d, k, 0) for k in range(1, d // 2 + 1))
    pentanomials = ((d, i, j, k, 0) for i in range(3, d) for j in range(2, i) for k in range(1, j))
    candidates = [(1, 0)] if d == 1 else chain(trinomials if d % 8 else (), pentanomials)  # By Swan's theorem.
    return BinaryField(next(exponents for exponents in candidates if _polynomial(exponents).is_irreducible()))


def proper_factor(field: BinaryField) -> Any:
    """The least factor of a reducible modulus, or None."""
    modulus = _polynomial(field.exponents)
    return None if modulus.is_irreducible() else modulus.factor()[0][0]


@lru_cache(maxsize=16)
def sage_field(field: BinaryField) -> Any:
    return GF((2, field.bits), "t", modulus=_polynomial(field.exponents)) if field.bits > 1 else GF(2)


def element(field: BinaryField, value: int) -> Any:
    return sage_field(field).from_integer(value) if field.bits > 1 else GF(2)(value)
