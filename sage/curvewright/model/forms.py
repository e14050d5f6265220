"""A curve's own form, if that is not Weierstrass's, and the rules of the protocols on it."""

from dataclasses import dataclass

MONTGOMERY, EDWARDS = "Montgomery", "TwistedEdwards"


@dataclass(frozen=True)
class Form:
    """B v^2 = u^3 + A u^2 + u, where ``first`` and ``second`` are A and B; or a x^2 + y^2 = 1 + d x^2 y^2 (a and d).

    ``kind`` is std-curves' name for it. The ``generator`` is in these coordinates; only a draft may lack it.
    """

    kind: str
    first: int
    second: int
    generator: tuple[int, int] | None


@dataclass(frozen=True)
class XdhRules:
    """A secret has its lowest ``cleared_bits`` cleared, and is multiplied by the ``odd_cofactor``."""

    cleared_bits: int
    odd_cofactor: int
    refuses_twist: bool


@dataclass(frozen=True)
class EddsaRules:
    """``prefix`` starts the hashes of a plain signature, and ``domain`` those of one with a context or a prehash.

    ``small_orders`` is the part of the cofactor that is prime to n.
    """

    key_bytes: int
    cleared_bits: int
    hash: str
    prefix: bytes
    small_orders: int
    is_complete: bool
    domain: bytes


Four = tuple[int, int, int, int]


@dataclass(frozen=True)
class KummerModel:
    """A Jacobian's Kummer surface, in the squares of four theta functions.

    The curve is y^2 = ``twist`` x (x - 1)(x - l)(x - m)(x - n), where (l, m, n) is ``rosenhain``. ``thetas`` is the
    identity's point, in integers that may be negative. ``equation`` has Gaudry's E, F, G and H. The rows of
    ``to_divisor`` take a point to its coordinates in Cassels and Flynn's model, and ``quintic`` is the product above.
    """

    rosenhain: tuple[int, int, int]
    twist: int
    thetas: Four
    equation: Four
    to_divisor: tuple[Four, ...]
    quintic: tuple[int, ...]
    base: Four
