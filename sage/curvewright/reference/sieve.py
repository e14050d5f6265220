"""Strike out the terms of a progression at which a quadratic has a small prime factor.

A sieve only saves primality tests. No search's result may depend on it.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..sagemath import pari, prime_range


@lru_cache(maxsize=64)
def split_primes(D: int, bound: int) -> list[tuple[int, int]]:
    """(q, s) for the odd primes q below the bound with s^2 = -D mod q. Others divide u^2 + D v^2 only with u and v."""
    return [(int(q), int(pari.Mod(-D, q).sqrt())) for q in prime_range(3, bound) if pari.kronecker(-D, q) >= 0]


def survivors(length: int, struck: Iterable[tuple[int, int]]) -> Iterator[int]:
    """The i below ``length`` that are not r mod q for any pair (r, q)."""
    alive = bytearray(b"\1") * length
    for r, q in struck:
        alive[r % q :: q] = bytes(len(range(r % q, length, q)))
    i = -1
    while (i := alive.find(1, i + 1)) >= 0:
        yield i
