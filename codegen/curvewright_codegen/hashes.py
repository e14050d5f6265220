"""The constants of FIPS 180-4, from their definitions."""

from dataclasses import dataclass

from curvewright import sagemath

# The rotations of Sigma_0, Sigma_1, sigma_0 and sigma_1, for each word size.
_ROTATIONS = {
    32: ((2, 13, 22), (6, 11, 25), (7, 18, 3), (17, 19, 10)),
    64: ((28, 34, 39), (14, 18, 41), (1, 8, 7), (19, 61, 6)),
}


@dataclass(frozen=True)
class HashPlan:
    """``rounds`` is empty for SHA-1."""

    name: str
    bytes: int
    width: int
    initial: tuple[int, ...]
    rounds: tuple[int, ...]
    rotations: tuple[tuple[int, int, int], ...]


def plan_hash(name: str) -> HashPlan:
    if name == "sha1":
        return HashPlan("SHA-1", 20, 32, (0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0), (), ())
    bits = int(name.removeprefix("sha"))
    width = 32 if bits <= 256 else 64
    primes = sagemath.prime_range(410)
    if bits in (256, 512):
        initial = [_fraction(q, 2, width) for q in primes[:8]]
    else:
        initial = [_fraction(q, 2, 64) % (1 << width) for q in primes[8:16]]
    rounds = [_fraction(q, 3, width) for q in primes[: 64 if width == 32 else 80]]
    return HashPlan(f"SHA-{bits}", bits // 8, width, tuple(initial), tuple(rounds), _ROTATIONS[width])


def _fraction(prime: int, degree: int, bits: int) -> int:
    """The first bits of the fractional part of a root of the prime."""
    return int(sagemath.ZZ(prime << degree * bits).nth_root(degree, truncate_mode=True)[0]) % (1 << bits)
