"""Curves by complex multiplication."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import BadInput, NegativeAnswer
from ..integers import IntegerLike
from ..model import Curve
from ..progress import progress
from ..reference import norm_search
from ..reference.audit import audit_curve
from ..reference.curves import build_curve
from ..reference.forms import reduced_forms
from ..reference.orders import Found
from ..reference.prescribed import paper_search
from ..seeds import Seed, nth_seed, seed_bytes
from .audit import require_ok
from .cm_request import Request, bounded, read_request

MAX_COUNT = 100_000
_REPEATS = 200  # So many seeds in a row that give no new curve end a search for several.
_PRESCRIBED = {"derivation": "cm-prescribed", "version": 1}
_Derived = tuple[Found, dict[str, Any]]


def cm(**options: Any) -> Curve:
    """Return one curve by complex multiplication. The options are those of ``cm_curves``.

    EXAMPLES::

        sage: from curvewright import cm
        sage: curve = cm(bits=64, D=163, seed="example")
        sage: curve.field.bits, curve.cofactor
        (64, 1)
        sage: EllipticCurve(GF(curve.field.p), [curve.a, curve.b]).cardinality() == curve.order
        True
    """
    return cm_curves(**options)[0]


def cm_curves(*, count: IntegerLike = 1, method: str = "norm", seed: Seed = None, **options: Any) -> list[Curve]:
    """Return ``count`` distinct curves by complex multiplication, or as many pairs with ``cycle=True``.

    The options are ``bits``, ``D``, ``prime``, ``order``, ``max_cofactor``, ``twist_secure``, ``cycle``,
    ``min_class_number``, ``max_discriminant`` and ``policy``, as on the command line. PARI confirms each order.
    """
    wanted = bounded(count, "--count", 1, MAX_COUNT)
    if method not in ("norm", "paper"):
        raise BadInput(f"the method must be norm or paper, not {method!r}")
    request = read_request(**options)
    if request.prime or request.order:
        derived = list(islice(((found, _PRESCRIBED) for found in request.solutions()), wanted))
        if not derived:
            raise request.nothing_found()
    else:
        derived = list(progress(islice(_seeded(request, method, seed_bytes(seed)), wanted), "primes", wanted))
    if len(derived) < wanted:
        raise NegativeAnswer(f"only {len(derived)} such curves were found, not {wanted}")
    curves = []
    for found, origin in progress(derived, "curves"):
        curves.append(build_curve(found, origin))
        if request.cycle:
            partner = Found(found.D, found.n, 2 - found.trace, found.p)
            curves.append(build_curve(partner, _PRESCRIBED))
    if policy := options.get("policy"):
        for curve in curves:
            require_ok(curve, audit_curve(curve, policy))
    return curves


def cm_discriminants(**options: Any) -> list[dict[str, int]]:
    """Return ``D``, ``class_number``, ``p``, ``order`` and ``cofactor`` for each curve with a given prime or order.

    No curve is built. The options are those of ``cm_curves``, and ``max_discriminant`` is 100,000 unless it is given.
    """
    options.setdefault("max_discriminant", 100_000)
    request = read_request(**options)
    if not (request.prime or request.order):
        raise BadInput("--list needs --prime or --order")
    return [
        {"D": f.D, "class_number": len(reduced_forms(f.D)), "p": f.p, "order": f.n, "cofactor": f.cofactor}
        for f in request.solutions()
    ]


def _seeded(request: Request, method: str, seed: bytes) -> Iterator[_Derived]:
    D, bits = request.random_discriminant(), request.bits or 0
    wanted = request.requirements(D)
    settings: dict[str, Any] = {"bits": bits, "max_cofactor": wanted.max_cofactor, "twist_secure": wanted.twist_secure}
    settings |= {"cycle": True} if wanted.cycle else {}
    settings |= {"policy": "paper"} if wanted.paper else {}
    seen: set[Found] = set()
    index = repeats = 0
    while repeats < _REPEATS:
        own = nth_seed(seed, index)
        origin: dict[str, Any] = {"derivation": "cm", "version": 1, "seed": own.hex(), "options": settings}
        if method == "paper":
            found, tries = paper_search(D, bits, wanted, own)
            origin |= {"derivation": "cm-paper", "tries": tries}
        else:
            found = norm_search.search(D, bits, wanted, own)
        if found is None:
            raise NegativeAnswer(f"no {bits}-bit prime gives an acceptable curve with D = {D}; ask for more bits")
        index, repeats = index + 1, repeats + 1
        if found not in seen:
            seen.add(found)
            repeats = 0
            yield found, origin
