"""Jacobians of curves of genus 2."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from curvewright.kernels.jacobians import counted
from curvewright.model import BinaryField, Case, Check, Genus2Curve, KitChoices, Mumford, padded
from curvewright.reference.audit.attacks import frobenius_automorphisms
from curvewright.reference.audit.endomorphisms import cm_field_checks, prime_automorphisms
from curvewright.reference.audit.strength import Strength, simplicity
from curvewright.reference.audit.validity import genus2_validity
from curvewright.reference.protocols.kummer import kummer_exchange
from curvewright.suites.collect import Suites
from curvewright.suites.divisor_protocols import DivisorProtocols
from curvewright.suites.jacobians import jacobian_cases
from curvewright.suites.special_divisors import special_divisors
from curvewright.support.errors import BadInput, NegativeAnswer
from curvewright.support.seeds import Stream
from curvewright_codegen.fields.arithmetic import FieldArithmetic
from curvewright_codegen.groups.genus2.law import Genus2Law
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.ir.formulas import genus2_laws

from .curves import ON_ANY_CURVE, Family
from .protocols.divisors import OnDivisors
from .protocols.kummer import OnKummerSurface
from .trace import Coordinates, TracedLadder

_MOST_SPECIAL_PEERS = 6


class Genus2(Family[Genus2Curve]):
    name = "genus 2"
    protocol_kinds = OnDivisors, OnKummerSurface, *ON_ANY_CURVE

    def _validity(self) -> Iterator[Check]:
        return genus2_validity(self.model, lambda curve: counted(curve.field, curve.f, curve.h).order)

    def automorphisms(self) -> int:
        curve = self.model
        if isinstance(curve.field, BinaryField):
            return frobenius_automorphisms([*map(self.field.element, (*curve.f, *curve.h))])
        return prime_automorphisms(curve)

    def _own_strength(self, strength: Strength[Any]) -> tuple[Check, ...]:
        if isinstance(self.model.field, BinaryField):
            return (simplicity(self.model),)
        return simplicity(self.model), *cm_field_checks(self.model, strength.automorphisms)

    def check_choices(self, choices: KitChoices) -> None:
        try:
            if "kummer" in choices.named:
                kummer_exchange(self.model)
        except NegativeAnswer as reason:
            raise BadInput(f"this curve's kit has no kummer: {reason}") from None
        super().check_choices(choices)

    def protocols(self, hash_name: str = "") -> DivisorProtocols:
        return DivisorProtocols(self.model)

    def further_suites(self, seed: bytes) -> Suites:
        return {"jacobian": list(jacobian_cases(self.model, Stream(seed, "steps")))}

    def _special_peers(self, exchanges: Sequence[Case]) -> Iterable[Case]:
        model, divisors = exchanges[-1], special_divisors(self.model)
        spread = divisors[:: 1 + len(divisors) // _MOST_SPECIAL_PEERS]
        return [replace(model, inputs=(model.inputs[0], peer), reason=reason) for reason, peer in spread]

    def ladder(self) -> TracedLadder:
        def system(kind: str, slots: tuple[str, ...]) -> Coordinates:
            return Coordinates(
                genus2_laws.ADDITIONS[kind],
                genus2_laws.DOUBLINGS[kind],
                slots,
                tuple(f"{slot}_2" for slot in slots),
                lambda point: genus2_laws.denominators(kind, dict(zip(slots, point, strict=True))),
            )

        def affine(divisor: Mumford) -> tuple[int, ...]:
            """Empty for a weight below 2."""
            u, v = divisor[0], padded(divisor[1], 2)
            return (u[1], u[0], v[1], v[0]) if len(u) == 3 else ()

        curve, slots = self.model, ("U1", "U0", "V1", "V0")
        constants = {f"f{i}": curve.f[i] for i in (2, 3, 4)} | {f"h{i}": c for i, c in enumerate(padded(curve.h, 3))}
        systems = {"affine": system("affine", slots), "weighted": system("weighted", (*slots, "Z", "T", "C"))}
        return TracedLadder(curve, self.protocols().group, self.field.element, constants, systems, affine)

    def law(self, field: FieldArithmetic) -> GroupLaw:
        return Genus2Law(field.options, field, self.model)
