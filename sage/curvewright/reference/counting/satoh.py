"""The Satoh-FGH algorithm, as in Fouquet, Gaudry and Harley, Finding Secure Curves with the Satoh-FGH Algorithm and an
Early-Abort Strategy, section 3.3. Indices run modulo d.
"""

from dataclasses import dataclass
from math import prod
from typing import Any

from ...errors import BadInput, CouldNotFinish
from ...integers import IntegerLike, parse_integer
from ...progress import progress
from ...sagemath import ZZ, EllipticCurve, PolynomialRing
from .padics import constant_term, lifted, lifted_ring
from .traces import in_gf4, trace_from_unit_root, trace_precision

_x, _y = PolynomialRing(ZZ, ["x", "y"]).gens()
_PHI = (
    _x**3 + _y**3 - _x**2 * _y**2 + 1488 * _x * _y * (_x + _y) - 162000 * (_x**2 + _y**2)
    + 40773375 * _x * _y + 8748000000 * (_x + _y) - 157464000000000
)  # fmt: skip


@dataclass(repr=False)
class CanonicalLift:
    """Everything is over Z_q, modulo 2^precision.

    ``j_cycle[i]`` reduces to the 2^i-th root of the curve's j. ``curves[i]`` is y^2 + x y = x^3 + A_i, with that j.
    ``kernels[i]`` is its point (X_i, Y_i) of order 2 whose isogeny leads to the next curve; Y_i has one bit less.
    ``twisted`` says that the given curve is the quadratic twist of the reduction of ``curves[0]``.
    """

    precision: int
    j_cycle: list[Any]
    curves: list[Any]
    kernels: list[tuple[Any, Any]]
    twisted: bool

    def __repr__(self) -> str:
        return f"Canonical lift of a cycle of {len(self.j_cycle)} curves, modulo 2^{self.precision}"

    def _latex_(self) -> str:
        last = len(self.j_cycle) - 1
        return rf"E_0 \to \cdots \to E_{{{last}}} \to E_0 \pmod{{2^{{{self.precision}}}}}"


def canonical_lift(E: Any, precision: IntegerLike | None = None) -> CanonicalLift:
    """Return the canonical lift of a Sage curve over GF(2^d) whose j is not in GF(4), with all its conjugates.

    The default precision, ceil(d/2) + 3 bits, is the least that ``velu_trace`` needs.

    EXAMPLES::

        sage: from curvewright import canonical_lift, velu_trace
        sage: K.<t> = GF(2^11)
        sage: E = EllipticCurve(K, [1, 1, 0, 0, t^3 + t])
        sage: lift = canonical_lift(E); lift
        Canonical lift of a cycle of 11 curves, modulo 2^9
        sage: velu_trace(lift) == E.trace_of_frobenius()
        True
    """
    field = E.base_ring()
    if not field.is_finite() or field.characteristic() != 2:
        raise BadInput(f"the canonical lift needs a curve over a finite field of characteristic 2, not {field}")
    if in_gf4(j := E.j_invariant()):
        raise BadInput("Satoh's lift needs a curve whose j is not in GF(4)")
    n = trace_precision(field.degree()) + 1 if precision is None else parse_integer(precision, "the precision")
    if n < 4:
        raise BadInput(f"the precision must be at least 4 bits, not {n}")
    ring, cycle = lifted_ring(field, n), [j]
    while len(cycle) < field.degree():
        cycle.append(cycle[-1] ** 2)
    J = _lift_cycle([lifted(ring, cycle[-i]) for i in range(len(cycle))], n)
    A = [_lift_coefficient(J_i, n) for J_i in progress(J, "curves")]
    Z = [_lift_half_abscissa(A[i], J[(i + 1) % len(J)], n) for i in progress(range(len(J)), "kernels")]
    twisted = ((E.a1() * E.a2() + E.a3()) / E.a1() ** 3).trace() == 1
    curves = [EllipticCurve(ring, [1, 0, 0, 0, A_i]) for A_i in A]
    return CanonicalLift(n, J, curves, [(2 * Z_i, -Z_i) for Z_i in Z], bool(twisted))


def _lift_cycle(J: list[Any], n: int) -> list[Any]:
    """Newton's method on all of Phi_2(J_i, J_(i+1)) = 0 at once. Each step doubles the right bits."""
    d, by_x, by_y = len(J), _PHI.derivative(_x), _PHI.derivative(_y)
    for _ in progress(range((n - 1).bit_length()), "j-invariants"):
        # The corrections satisfy c_i = e_i + m_i c_(i+1). Every m_i is even, so 1 - their product is a unit.
        pairs = [(J[i], J[(i + 1) % d]) for i in range(d)]
        inverses = [~by_x(*pair) for pair in pairs]
        e = [_PHI(*pair) * inverse for pair, inverse in zip(pairs, inverses, strict=True)]
        m = [-by_y(*pair) * inverse for pair, inverse in zip(pairs, inverses, strict=True)]
        correction = e[-1]
        for i in reversed(range(d - 1)):
            correction = e[i] + m[i] * correction
        correction *= ~(1 - prod(m))
        for i in reversed(range(d)):
            correction = e[i] + m[i] * correction
            J[i] -= correction
    return J


def _lift_coefficient(J: Any, n: int) -> Any:
    """The root of 1 + J (x + 432 x^2). It starts right modulo 16."""
    A = -~J
    for _ in range(((n - 1) // 4).bit_length()):
        A -= (1 + J * (A + 432 * A * A)) * ~(J * (1 + 864 * A))
    return A


def _lift_half_abscissa(A: Any, next_J: Any, n: int) -> Any:
    """The root of f = 8 x^3 + x^2 + A, which is half the point's abscissa. f' is even, so its last bit is unknown."""
    Z, right = ~next_J, 2
    while right < n - 1:
        Z -= (8 * Z**3 + Z * Z + A >> 1) * ~(12 * Z * Z + Z)
        right = 2 * right - 1
    return Z


def velu_trace(lift: CanonicalLift) -> int:
    """Return the trace of Frobenius of the curve that was lifted, from ``lift.curves`` and ``lift.kernels``.

    By Velu's formulas, each isogeny acts on the formal group by a g_i whose square is known. Their product is the unit
    eigenvalue of Frobenius.
    """
    d, A, X = len(lift.curves), [curve.a6() for curve in lift.curves], [point[0] for point in lift.kernels]
    bits = trace_precision(d)
    if lift.precision <= bits:
        raise BadInput(f"the trace needs a lift of at least {bits + 1} bits, and this has {lift.precision}")
    numerator = prod(1 - 252 * X_i + 19008 * A_i for X_i, A_i in zip(X, A, strict=True))
    denominator = prod((1 + 120 * (X_i + 6 * X_i**2)) * (1 + 864 * A_i) for X_i, A_i in zip(X, A, strict=True))
    product = numerator * ~denominator
    square = constant_term(product)
    if product != square or square % 8 != 1:
        raise CouldNotFinish("the product of the g_i^2 is no square in Z_2, so this is not a canonical lift")
    u = 1  # The root that is 1 mod 4, bit by bit.
    for bit in range(2, bits):
        u += ((u * u - square) >> bit + 1 & 1) << bit
    return (-1 if lift.twisted else 1) * trace_from_unit_root(u, d)
