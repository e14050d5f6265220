"""Hashing to an elliptic curve over a prime field [RFC9380]."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from curvewright.model import HashingRules
from curvewright.support.sage_types import Element
from curvewright_codegen.elements.chord import ChordElements
from curvewright_codegen.groups.edwards.law import EdwardsLaw
from curvewright_codegen.ir.words.program import to_words, words_for
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Decision, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.expanders import Expander, expander
from curvewright_codegen.protocols.group import GroupFunctions
from curvewright_codegen.protocols.protocol import OnElements, Protocol

from .maps import MAP_CONSTANTS


@dataclass(frozen=True)
class HashToCurve(OnElements, Protocol):
    """The points are added, and their cofactor is cleared, as elements of the Weierstrass ``model``.

    That law has no exception on points of any order, which a map gives. The result then goes to the curve's own form.
    """

    model: ChordElements
    rules: HashingRules
    part = "hash-to-curve"
    title = "hashing to the curve"
    main = (op.HASH_TO_CURVE,)
    api = "protocols/hash_to_curve/api.h"
    driver = "protocols/hash_to_curve/driver.h"
    requests = "hashing_request"

    @property
    def expander(self) -> Expander:
        return expander(self.options, self.rules.hash, self.rules.security)

    def _as_integers(self, values: Mapping[str, Element]) -> dict[str, int]:
        return {name: self.model.law.field.from_sage(value) for name, value in values.items()}

    @property
    def map_constants(self) -> dict[str, int]:
        numbers = map(self.model.law.field.to_sage, (self.rules.first, self.rules.second, self.rules.Z))
        return self._as_integers(MAP_CONSTANTS[self.rules.map](*numbers))

    @property
    def polynomials(self) -> dict[str, tuple[int, ...]]:
        onward = self.rules.onward
        assert onward
        return {
            "X_NUMERATOR": onward.x_numerator,
            "X_DENOMINATOR": onward.x_denominator,
            "Y_NUMERATOR": onward.y_numerator,
            "Y_DENOMINATOR": onward.y_denominator,
        }

    @property
    def edwards_constants(self) -> dict[str, int]:
        """The A/3 and B of the Montgomery curve between the two forms [BBJLP08], if the own form is Edwards's."""
        law = self.elements.law
        if not isinstance(law, EdwardsLaw):
            return {}
        a, d = map(law.field.to_sage, (law.form.first, law.form.second))
        return self._as_integers({"THIRD_OF_A": 2 * (a + d) / (3 * (a - d)), "B": 4 / (a - d)})

    @property
    def digit_bits(self) -> int:
        """A digit of so many bits is below p, and fits a word."""
        return min(self.model.law.field.bits, self.width) - 1

    @property
    def h_eff_words(self) -> list[int]:
        return list(to_words(self.rules.h_eff, self.width, words_for(self.rules.h_eff, self.width)))

    @property
    def secret_stack_bytes(self) -> int:
        """Two points and two elements of the field wait while the hash runs, and then while a map or a sum does."""
        size = self.model.law.field.element_bytes
        hashing = 3 * self.rules.element_bytes + self.expander.stack_bytes
        return 8 * size + max(hashing, 32 * size) + 72 * self.width // 8

    def public(self) -> Iterable[Component]:
        return GroupFunctions(self.options, self.elements), self

    def needs(self) -> Iterable[Component]:
        yield self.expander
        yield self.model
        yield from self.model.law.field.calling("sqrt", "is_square", "from_limbs")
        if self.rules.h_eff > 1:
            yield from self.model.calling("mul_by_constant")
        if self.edwards_constants:
            yield from self.model.calling("to_affine")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/hash_to_curve", "hash_to_curve.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.HASH_TO_CURVE, op.ENCODE_TO_CURVE

    def decisions(self) -> Iterable[Decision]:
        yield Decision(
            "Hashing to the curve", f"The suite is `{self.rules.name}`", "`curvewright constants` has it too"
        )
