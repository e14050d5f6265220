"""Factor as far as a fixed amount of work allows. The work is counted, not timed, so every machine gets as far."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import prod

from ..sagemath import ZZ
from ..second_opinion import gp
from .fields import is_probable_prime

TRIAL_BOUND = 1 << 20
_SIEVED_BITS = 180  # PARI's quadratic sieve splits these in about a second.
_CURVES, _STAGE_ONE = 24, 2000  # Enough for most factors of 35 bits.


@dataclass(frozen=True)
class Factors:
    """n is the product of these powers. No unsplit number is a prime or a power, or has a factor below TRIAL_BOUND."""

    primes: dict[int, int]
    unsplit: dict[int, int]

    @property
    def rest(self) -> int:
        return prod(m**e for m, e in self.unsplit.items())


@lru_cache(maxsize=16)  # One job may audit a curve under several policies.
def factor(n: int) -> Factors:
    primes: Counter[int] = Counter()
    unsplit: Counter[int] = Counter()
    pending = [(int(m), int(e)) for m, e in ZZ(n).factor(limit=TRIAL_BOUND)]
    while pending:
        m, e = pending.pop()
        base, power = ZZ(m).perfect_power()
        m, e = int(base), e * int(power)
        if is_probable_prime(m):
            primes[m] += e
        elif m.bit_length() <= _SIEVED_BITS:
            pending += [(int(q), e * int(k)) for q, k in ZZ(m).factor(proof=False)]
        elif divisor := int(gp("factoring", "cw_ecm", m, _CURVES, _STAGE_ONE)):
            pending += [(divisor, e), (m // divisor, e)]
        else:
            unsplit[m] += e
    return Factors(dict(sorted(primes.items())), dict(unsplit))
