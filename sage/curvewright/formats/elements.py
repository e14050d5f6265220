"""The limits that every reader puts on fields and their elements."""

from collections.abc import Iterable

from ..errors import BadInput
from ..integers import brief
from ..model import BinaryField, Field, PrimeField

MAX_PRIME_BITS = 1024
MAX_DEGREE = 16384


def prime_field(p: int) -> PrimeField:
    """Whether p is prime is for the audit to say."""
    if p < 2:
        raise BadInput(f"no field has size {brief(p)}")
    if p.bit_length() > MAX_PRIME_BITS:
        raise BadInput(f"p has {p.bit_length()} bits, and the limit is {MAX_PRIME_BITS}")
    return PrimeField(p)


def binary_field(exponents: Iterable[int]) -> BinaryField:
    powers = tuple(sorted(set(exponents), reverse=True))
    if not powers or powers[-1] < 0 or not 1 <= powers[0] <= MAX_DEGREE:
        raise BadInput(f"a binary field's modulus must be a polynomial of degree 1 to {MAX_DEGREE}")
    return BinaryField(powers)


def reduced(value: int, field: Field, what: str) -> int:
    """An integer names its residue in a prime field, so that a = -3 may be written so."""
    if isinstance(field, BinaryField) and not 0 <= value < field.size:
        raise BadInput(f"{what} is not an element of GF(2^{field.bits})")
    return value % field.size
