"""Version 1 of the "cm" derivation: from a seed to the first acceptable solution of 4p = u^2 + D v^2.

docs/derivations.md is its specification. It is released, so what it returns must never change.
"""

from collections.abc import Iterator
from math import isqrt

from ..progress import progress
from ..seeds import expand
from .orders import Found, Requirements
from .sieve import split_primes, survivors

ROW_LENGTH = 1 << 16


def _runs(D: int, bits: int, seed: bytes) -> Iterator[tuple[int, int, int]]:
    """(v, u, length): the candidates (u, v), (u + 2, v), ..., each of which gives a p of exactly ``bits`` bits."""
    size = bits // 16 + 16
    V, U = (int.from_bytes(expand(seed, "curvewright cm 1", index, size)) for index in (0, 1))
    rows = isqrt((2 ** (bits + 2) - 2) // D)
    for row in range(rows):
        v = 1 + (V + row) % rows
        least = isqrt(max(0, 2 ** (bits + 1) - D * v * v - 1)) + 1
        least += (least + D * v) % 2
        count = (isqrt(2 ** (bits + 2) - 1 - D * v * v) - least) // 2 + 1
        if count > 0:
            start, length = U % count, min(count, ROW_LENGTH)
            yield v, least + 2 * start, min(length, count - start)
            if start + length > count:
                yield v, least, start + length - count


def _struck(
    D: int, v: int, u: int, wanted: Requirements, sieve_bound: int, trace_sign: int
) -> Iterator[tuple[int, int]]:
    """With f(u) = (u^2 + D v^2)/4, the prime is f(u) and the two orders are f(u - 2) and f(u + 2)."""
    shifts = (1, -1) if wanted.twist_secure else (trace_sign,)
    for i in (0, 1):
        if ((u + 2 * i) ** 2 + D * v * v) % 8 == 0:
            yield i, 2
    for q, s in split_primes(D, sieve_bound):
        for root in {v * s % q, -v * s % q}:
            i = (root - u) * (q + 1) // 2 % q
            yield i, q
            if q > wanted.max_cofactor:
                yield from ((i + shift, q) for shift in shifts)


def search(D: int, bits: int, wanted: Requirements, seed: bytes, sieve_bound: int | None = None) -> Found | None:
    """None if no candidate is acceptable. Up to 30 bits the candidates are all solutions of the norm equation."""
    if sieve_bound is None:
        sieve_bound = bits * (16 if wanted.twist_secure else 2)
    if sieve_bound * wanted.max_cofactor >= 2 ** (bits - 2):
        sieve_bound = 0  # A value could be one of the sieve's own primes.
    for v, first, length in progress(_runs(D, bits, seed), "rows of the norm equation"):
        candidates = [
            (i, sign)
            for sign in (1, -1)[: 2 - (wanted.twist_secure and not wanted.cycle)]
            for i in survivors(length, _struck(D, v, first, wanted, sieve_bound, sign))
        ]
        for i, sign in sorted(candidates, key=lambda candidate: candidate[0]):
            u = first + 2 * i
            if found := wanted.accept(D, (u * u + D * v * v) // 4, sign * u):
                return found
    return None
