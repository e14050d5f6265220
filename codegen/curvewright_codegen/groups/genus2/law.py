"""Divisors in the weighted coordinates of [HC14], and by Cantor's algorithm [Can87] where those formulas fail."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from curvewright.model import Genus2Curve, padded
from curvewright.support import sagemath
from curvewright.support.sage_types import Element
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.ir.formulas import genus2_laws
from curvewright_codegen.ir.formulas.recipes import Recipe
from curvewright_codegen.kit.component import Component, Decision, Source
from curvewright_codegen.kit.names import FIRST_GROUP, Namespace


class Cantor(Component):
    def sources(self) -> Iterable[Source]:
        return self.files("groups/genus2", "genus2-cantor.h", "cantor.c")


@dataclass(frozen=True)
class Genus2Law(GroupLaw):
    """This law is always a kit's first group, over its first field."""

    curve: Genus2Curve
    name: Namespace = field(default=FIRST_GROUP, init=False)
    folder = "groups/genus2"
    api = "groups/genus2/api.h"
    most_joined_limbs = 2
    fails_by_chance = True
    coordinates = ("u1", "u0", "v1", "v0")

    @property
    def about(self) -> str:
        return "weighted coordinates"

    @property
    def recipes(self) -> Mapping[str, Recipe]:
        return {
            "double": genus2_laws.DOUBLINGS["weighted"],
            "add": genus2_laws.MIXED_ADDITION,
            "add_general": genus2_laws.ADDITIONS["weighted"],
            "rescale": genus2_laws.RESCALING,
            "negate": genus2_laws.NEGATION,
        }

    @property
    def constants(self) -> Mapping[str, int]:
        coefficients = {"f": self.curve.f, "h": padded(self.curve.h, 3)}
        return {name: coefficients[name[0]][int(name[1])] for name in genus2_laws.CONSTANTS}

    @property
    def generator(self) -> tuple[int, ...]:
        (u0, u1, u2), (v0, v1) = padded(self.curve.generator[0], 3), padded(self.curve.generator[1], 2)
        return u1, u0, v1, v0, u2

    def _random_points(self) -> Iterator[tuple[Element, Element]]:
        """Yield points of the curve with distinct x, in an order that is the same every time."""
        element, size = self.field.to_sage, self.curve.field.size
        ring = sagemath.PolynomialRing(self.field.sage_field, "x")
        f = ring([element(c) for c in self.curve.f])
        h = ring([element(c) for c in self.curve.h])
        stream = Stream(bytes(32), "offsets")
        seen: set[Element] = set()
        while len(seen) < size:
            x = element(stream.below(size))
            if x not in seen:
                seen.add(x)
                ordinates = ring([-f(x), h(x), 1]).roots(multiplicities=False)
                if ordinates:
                    yield x, min(ordinates, key=self.field.from_sage)

    def random_entries(self, count: int) -> list[tuple[int, ...]]:
        """Each is the sum of two random points, so v is the chord through them."""
        points = list(islice(self._random_points(), 2 * count))
        entries = []
        for (x1, y1), (x2, y2) in zip(points[::2], points[1::2], strict=True):
            slope = (y2 - y1) / (x2 - x1)
            entries.append(tuple(map(self.field.from_sage, (-x1 - x2, x1 * x2, slope, y1 - slope * x1))))
        return entries

    def routines(self) -> Mapping[str, Iterable[Component]]:
        formulas = self.formulas
        by_cantor = self.calling("add_by_cantor")
        return {
            "point_load": (),
            "point_normalize": formulas.calling("rescale"),
            "affine_negate": (),
            "affine_double_point": (),
            "point_add_complete": self.calling("point_load", "point_normalize"),
            "add_by_cantor": self.calling("point_add_complete"),
            "point_double": [*formulas.calling("double"), *by_cantor],
            "point_add_var": [*formulas.calling("add_general"), *by_cantor],
            "point_negate_var": [*formulas.calling("negate"), *self.calling("point_load", "affine_negate")],
            "point_mul_var": self.calling("point_double", "point_add_var"),
            "point_decode_var": self.calling("point_mul_var") if self.curve.cofactor > 1 else (),
            "point_encode": self.calling("point_normalize"),
            "secret_decode": (),
        }

    def needs(self) -> Iterable[Component]:
        """Every kit that has this law loads, normalises, reads and writes divisors."""
        return *super().needs(), Cantor(self.options), *self.calling("point_add_complete", "point_decode_var")

    def decisions(self) -> Iterable[Decision]:
        doubling = f"In weighted coordinates it costs {self.formula('double').cost}"
        yield Decision("Doubling", doubling, "They are the cheapest without an inversion")
        yield Decision(
            "Addition", f"It costs {self.formula('add').cost}", "One operand comes from a table, and is affine"
        )
