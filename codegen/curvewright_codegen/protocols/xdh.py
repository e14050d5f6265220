"""Diffie-Hellman on u alone [RFC7748], for any Montgomery curve."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from curvewright.model import XdhRules
from curvewright_codegen.groups.edwards.law import EdwardsLaw
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.groups.montgomery.four_ladders import FourLadders, plan_four_ladders
from curvewright_codegen.groups.montgomery.law import MontgomeryLadder
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.multipliers.products import Products
from curvewright_codegen.primitives.wiping import SecretCalls

from .protocol import OnLaw, Protocol, key_stack_bytes


@dataclass(frozen=True)
class XdhExchange(OnLaw, Protocol):
    """Its ``law`` is that of the Weierstrass model, whose table of the generator it may use."""

    ladder: MontgomeryLadder
    rules: XdhRules
    part = "xdh"
    is_in_own_form = True
    title = "RFC 7748's key exchange"
    main = op.XDH_PUBLIC_KEY, op.XDH
    api = "protocols/xdh_api.h"

    @property
    def secret_stack_bytes(self) -> int:
        on_the_ladder = 34 * self.ladder.field.element_bytes + (110 + self.ladder.spill_words) * self.width // 8
        in_lanes = max(self.ladder.stack_bytes_in_lanes, self.four_ladders.stack_bytes if self.four_ladders else 0)
        return max(on_the_ladder + in_lanes, key_stack_bytes(self.law))

    @property
    def has_batch(self) -> bool:
        return self.target.hosted

    @cached_property
    def four_ladders(self) -> FourLadders | None:
        """Without them, a batch takes its exchanges one at a time."""
        return plan_four_ladders(self.options, self.ladder)

    def public(self) -> Iterable[Component]:
        return (self, XdhBatch(self.options, self)) if self.has_batch else (self,)

    @cached_property
    def edwards(self) -> EdwardsLaw | None:
        """A fast kit has a table of its own for public keys, in Edwards form, whose additions are cheapest."""
        if not self.law.field.is_fast or self.small:
            return None
        return EdwardsLaw(self.options, self.law.field, self.law.curve, self.ladder.edwards_form)

    @property
    def key_law(self) -> GroupLaw | None:
        """The group whose table gives public keys. Without one, they come from the ladder."""
        if self.edwards:
            return self.edwards
        return self.law if self.products.multipliers["point_mul_generator"].has_table else None

    @property
    def key_route(self) -> str:
        if self.edwards:
            return "in_edwards_form"
        return "in_weierstrass_form" if self.key_law else "by_ladder"

    @property
    def third_of_a(self) -> int:
        return self.ladder.form.first * pow(3, -1, self.ladder.field.p) % self.ladder.field.p

    def needs(self) -> Iterable[Component]:
        yield self.ladder
        yield SecretCalls(self.options)
        if self.four_ladders:
            yield self.four_ladders
        if self.rules.refuses_twist:
            yield from self.ladder.field.calling("is_square")
        if self.key_law:
            yield from self.scalars.calling("reduce", "to_limbs")
            yield from Products(self.options, self.key_law).calling("point_mul_generator")
        if self.key_law is self.law:
            yield from self.law.calling("point_encode")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "xdh.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.XDH_PUBLIC_KEY, op.XDH


@dataclass(frozen=True)
class XdhBatch(Component):
    """Many exchanges in one call. The file of the ``exchange`` has the code."""

    exchange: XdhExchange
    driver = "protocols/xdh_batch_driver.h"
    requests = "exchange_in_a_batch"

    def needs(self) -> Iterable[Component]:
        return (self.exchange,)

    def operations(self) -> Iterable[KitOperation]:
        return (op.XDH_BATCH,)


@dataclass(frozen=True)
class XdhBesideEddsa(XdhExchange):
    """The exchange in a kit that also has an Edwards form of its own: that of ``signing``, on the same field.

    Public keys come from that law's table if its generator has the exchange's u, and otherwise from the ladder.
    """

    signing: EdwardsLaw

    @cached_property
    def edwards(self) -> EdwardsLaw | None:
        assert self.signing.form.generator and self.ladder.form.generator
        y = self.law.field.to_sage(self.signing.form.generator[1])
        a, d = map(self.law.field.to_sage, (self.signing.form.first, self.signing.form.second))
        is_same_curve = 2 * (a + d) / (a - d) == self.ladder.form.first
        is_same_generator = (1 + y) / (1 - y) == self.ladder.form.generator[0]
        return self.signing if is_same_curve and is_same_generator and not self.small else None

    @property
    def key_law(self) -> GroupLaw | None:
        return self.edwards
