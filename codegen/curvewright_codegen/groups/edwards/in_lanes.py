"""An Edwards law with a point's four coordinates side by side, in lanes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from dataclasses import field as dataclass_field

from curvewright_codegen.fields.lanes.plan import LanePlan, can_have_lanes, plan_lanes, scalar_cycles
from curvewright_codegen.fields.prime.fixed import FixedPrime
from curvewright_codegen.fields.quadratic.field import QuadraticExtension
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.ir.lanes.edwards import edwards_formulas
from curvewright_codegen.kit.component import Component, Source

from .law import EdwardsLaw

_LARGEST_NONRESIDUE = 7  # A limb has no room for a product by a larger one.
_PRODUCTS_IN_AN_EXTENSION = 3  # Of the base, for each of the extension's.


@dataclass(frozen=True)
class EdwardsInLanes(Component):
    """The elements of the law's field are made of those of ``base``."""

    law: EdwardsLaw
    base: FixedPrime
    nonresidue: int | None
    lanes: LanePlan = dataclass_field(compare=False)  # The law decides it.

    @property
    def parts(self) -> int:
        """The quads of a point."""
        return 1 if self.nonresidue is None else 2

    @property
    def factors(self) -> list[int]:
        """Those that turn (Y + X, Y - X, Z, T) into an addend."""
        field = self.law.field
        one, d = field.to_sage(1), field.to_sage(self.law.form.second)
        return [field.from_sage(value) for value in (one, one, 2 * one, 2 * d)]

    @property
    def point_bytes(self) -> int:
        return self.parts * self.lanes.quads.bytes

    def stack_bytes(self, points: int) -> int:
        return self.lanes.stack_bytes(points * self.parts) + 8 * self.law.field.element_bytes

    def routines(self) -> Mapping[str, Iterable[Component]]:
        return dict.fromkeys(("load_entry", "scan", "odd_multiples"), ())

    def needs(self) -> Iterable[Component]:
        return self.law, self.lanes.quads

    def sources(self) -> Iterable[Source]:
        return self.law.named_files(self, self.law.folder, "points-in-lanes.h", "points_in_lanes.c")


def edwards_in_lanes(law: GroupLaw) -> EdwardsInLanes | None:
    """Return the law in lanes, if it has a = -1, its field allows them, and they are faster."""
    if not (isinstance(law, EdwardsLaw) and law.is_minus_one):
        return None
    match law.field:
        case FixedPrime() as base:
            return _plan_over_prime_field(law, base, None)
        case QuadraticExtension(base=base, N=N) if abs(N) <= _LARGEST_NONRESIDUE:
            return _plan_over_prime_field(law, base, N)
    return None


def _plan_over_prime_field(law: EdwardsLaw, base: FixedPrime, nonresidue: int | None) -> EdwardsInLanes | None:
    if not can_have_lanes(base):
        return None
    recipes = (law.recipes[name] for name in ("double", "add_general", "prepare"))
    cycles = sum(scalar_cycles(base, recipe.formula({}, binary=False)) for recipe in recipes)
    factor = 1 if nonresidue is None else _PRODUCTS_IN_AN_EXTENSION
    lanes = plan_lanes(base, edwards_formulas(nonresidue), cycles * factor)
    return EdwardsInLanes(law.options, law, base, nonresidue, lanes) if lanes else None
