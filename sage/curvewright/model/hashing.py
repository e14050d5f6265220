"""A suite for hashing to a curve, as the numbers that another program needs."""

from dataclasses import dataclass

from .isogenies import RationalMap


@dataclass(frozen=True)
class HashingRules:
    """A suite of [RFC9380], whose ``name`` is that of the random oracle. ``security`` is the RFC's k.

    The ``map`` has its constant ``Z``, and lands on a curve with the coefficients ``first`` and ``second``. ``onward``
    leads from there to the Weierstrass model, unless that is the same curve. ``h_eff`` clears the cofactor.
    """

    name: str
    hash: str
    security: int
    element_bytes: int
    map: str
    first: int
    second: int
    Z: int
    onward: RationalMap | None
    h_eff: int
