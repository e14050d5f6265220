"""y^2 = x^3 + a x + b in Jacobian coordinates [CMO98], for a fixed curve or for one that is given at run time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf

from curvewright.model import Curve, Endomorphism
from curvewright.support import sagemath
from curvewright.support.sage_types import SagePoint
from curvewright_codegen.groups.endomorphism import EndomorphismMap
from curvewright_codegen.groups.law import ChordLaw, EllipticLaw
from curvewright_codegen.ir.formulas import elliptic, weierstrass
from curvewright_codegen.ir.formulas.recipes import Recipe
from curvewright_codegen.kit.component import Component, Decision

from .subgroup import SubgroupTest


@dataclass(frozen=True)
class _JacobianCoordinates(ChordLaw):
    folder = "groups/weierstrass"
    most_joined_limbs = inf
    has_jacobian_coordinates = True
    entry_negation = "groups/weierstrass/negate_entry.c"

    @property
    def negation(self) -> str:
        return f"{self.field.name}_negate_if(1, &s->y);"

    @property
    def subgroup_test(self) -> SubgroupTest | None:
        """Without one, a point is multiplied by n."""
        return None

    @property
    def doubling(self) -> str:
        return "general a"

    @property
    def about(self) -> str:
        return f"Jacobian coordinates, for {self.doubling}"

    @property
    def recipes(self) -> Mapping[str, Recipe]:
        return {
            "double": weierstrass.DOUBLINGS[self.doubling],
            "add": weierstrass.MIXED_ADDITION,
            "rescale": weierstrass.RESCALING,
            "add_co_z": weierstrass.CO_Z_ADDITION,
            **({"weigh": weierstrass.WEIGHT} if self.doubling == "general a" else {}),
            "add_general": elliptic.ADDITIONS["Jacobian"],
        }

    def _needs_of_decoding(self) -> Iterable[Component]:
        yield from self.field.calling("sqrt")
        if self.isomorphism:
            yield from self.formulas.calling("rescale")
        if self.subgroup_test:
            yield self.subgroup_test
        elif self.curve is None or self.curve.cofactor > 1:
            yield from self.calling("point_mul_var")

    def decisions(self) -> Iterable[Decision]:
        if self.doubling == "general a":
            why = "No isomorphism takes a to -3" if self.curve else "The curve is known only at run time"
        else:
            why = "An isomorphism takes a to -3" if self.isomorphism else "The curve has that a"
        yield Decision("Doubling", f"The formula for {self.doubling} costs {self.formula('double').cost}", why)
        yield Decision(
            "Addition", f"It costs {self.formula('add').cost}", "One operand comes from a table, and is affine"
        )


@dataclass(frozen=True)
class WeierstrassLaw(_JacobianCoordinates, EllipticLaw):
    """``endomorphism`` is that of least degree, if the curve's discriminant is small."""

    curve: Curve
    endomorphism: Endomorphism | None = None
    equation = "y^2 = x^3 + a x + b"
    parity = "point[point_len == CW_POINT_BYTES ? CW_POINT_BYTES - 1 : 0] & 1"

    @cached_property
    def isomorphism(self) -> int | None:
        """A u with a u^4 = -3, where one is needed and exists."""
        a = self.field.to_sage(self.curve.a)
        if a in (0, -3):
            return None
        squares = (-3 / a).sqrt(extend=False, all=True)
        return min((int(root) for square in squares for root in square.sqrt(extend=False, all=True)), default=None)

    @property
    def doubling(self) -> str:
        if self.curve.a == 0:
            return "a = 0"
        return "a = -3" if self.isomorphism or self.field.to_sage(self.curve.a) == -3 else "general a"

    @property
    def ignores_scale(self) -> bool:
        return self.curve.a == 0 and not self.small

    @cached_property
    def map(self) -> EndomorphismMap | None:
        """On a device, only an automorphism is worth its flash and stack."""
        model = self.endomorphism
        if model is None or self.small or not (model.degree == 1 or self.target.hosted):
            return None
        if self.curve.cofactor % self.curve.order == 0:  # Other points of order n may then have another eigenvalue.
            return None
        return EndomorphismMap(self.options, self, self.curve, model, self.isomorphism or 1)

    @cached_property
    def subgroup_test(self) -> SubgroupTest | None:
        test = self.map and SubgroupTest(self.options, self.map)
        return test if test and test.pays else None

    @cached_property
    def sage_generator(self) -> SagePoint:
        curve = self.curve
        u, a, b, x, y = map(self.field.to_sage, (self.isomorphism or 1, curve.a, curve.b, *curve.generator))
        return sagemath.EllipticCurve([a * u**4, b * u**6])(x * u**2, y * u**3)


@dataclass(frozen=True)
class RunTimeLaw(_JacobianCoordinates):
    """This law serves any curve whose n is an odd prime from ``least_order`` up to the size of its run-time p."""

    @property
    def least_order(self) -> int:
        return 1 << 16

    @property
    def order_bits(self) -> int:
        return self.field.bits

    def needs(self) -> Iterable[Component]:
        """A kit that makes a curve checks it on a point, and reads keys on it."""
        return self.field, *self.calling("secret_decode", "point_decode_var", "point_mul_var", "point_normalize")
