"""Discriminants -D and their reduced forms ([Coh93], 5.3). As in the papers, D is positive."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd, isqrt, prod

from curvewright.support.errors import BadInput
from curvewright.support.integers import IntegerLike, brief, parse_integer
from curvewright.support.sagemath import ZZ

Form = tuple[int, int, int]


def discriminant(value: IntegerLike) -> int:
    """Return the positive D for a discriminant that a user gave with either sign."""
    D = abs(parse_integer(value, "D"))
    if D == 0:
        raise BadInput("0 is not a discriminant of a CM curve")
    if D % 4 not in (0, 3):
        raise BadInput(f"-{brief(D)} is not a discriminant: D must be 0 or 3 mod 4; its field has D = {brief(4 * D)}")
    return D


def field_discriminant(squarefree: int) -> int:
    """The D of Q(sqrt(-squarefree))."""
    return squarefree if squarefree % 4 == 3 else 4 * squarefree


def fundamental_part(D: int) -> int:
    """The D of the maximal order."""
    return field_discriminant(prod(int(q) for q, e in ZZ(D).factor() if e % 2))


def conductor(D: int) -> int:
    """The index of the order of discriminant -D in the maximal one."""
    return isqrt(D // fundamental_part(D))


def reduced_forms(D: int) -> list[Form]:
    """The primitive (a, b, c) with b^2 - 4ac = -D and |b| <= a <= c, with b >= 0 where either is an equality.

    They give a <= sqrt(D/3). The paper prints sqrt(D)/3, which loses forms.

    EXAMPLES::

        sage: from curvewright.reference.cm.forms import reduced_forms
        sage: reduced_forms(23)
        [(1, 1, 6), (2, -1, 3), (2, 1, 3)]
    """
    return list(_reduced_forms(D))


@lru_cache(maxsize=4)
def _reduced_forms(D: int) -> list[Form]:
    forms = []
    for b in range(D % 2, isqrt(D // 3) + 1, 2):
        ac = (b * b + D) // 4
        for a in map(int, ZZ(ac).divisors()):
            c = ac // a
            if b <= a <= c and gcd(a, b, c) == 1:
                forms.append((a, b, c))
                if 0 < b < a < c:
                    forms.append((a, -b, c))
    return sorted(forms)


def up_to_inversion(D: int) -> list[tuple[Form, bool]]:
    """The reduced forms with b >= 0, each with whether its inverse is another class."""
    return [((a, b, c), 0 < b < a < c) for a, b, c in reduced_forms(D) if b >= 0]


def reduction(form: Form) -> tuple[Form, int, list[Form]]:
    """The reduced form of its class, by steps that take its root tau to tau - k or to -1/tau.

    With it come the sum of the k, and the form that each inversion gave.
    """
    a, b, c = form
    shift = 0
    inverted: list[Form] = []
    while True:
        k = (a - b) // (2 * a)
        c += k * (b + a * k)
        b += 2 * a * k
        shift += k
        if a < c or (a == c and b >= 0):
            return (a, b, c), shift, inverted
        a, b, c = c, -b, a
        inverted.append((a, b, c))


def discriminants(D: IntegerLike | Iterable[IntegerLike]) -> tuple[int, ...]:
    """Return the distinct D, in order, from one discriminant, several, or a text with commas between them."""
    listed: Iterable[IntegerLike]
    if isinstance(D, str):
        listed = D.split(",")
    elif isinstance(D, Iterable):
        listed = D
    else:
        listed = [D]
    return tuple(sorted(set(map(discriminant, listed))))
