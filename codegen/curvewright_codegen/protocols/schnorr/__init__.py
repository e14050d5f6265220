"""Schnorr's signatures in any group, after [RFC9591], appendix B."""

from collections.abc import Iterable
from dataclasses import dataclass

from curvewright.model import SchnorrRules
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.expanders import Expander
from curvewright_codegen.primitives.wiping import SecretCalls
from curvewright_codegen.protocols.keys import NewSecrets
from curvewright_codegen.protocols.protocol import OnElements, Protocol


@dataclass(frozen=True)
class Schnorr(OnElements, Protocol):
    rules: SchnorrRules
    part = "schnorr"
    title = "Schnorr's signatures"
    main = op.SCHNORR_PUBLIC_KEY, op.SCHNORR_SIGN, op.SCHNORR_VERIFY
    api = "protocols/schnorr/api.h"

    @property
    def expander(self) -> Expander:
        return Expander(self.options, self.rules.hash)

    @property
    def key_bytes(self) -> int:
        return self.elements.lengths[self.elements.shortest]

    @property
    def secret_stack_bytes(self) -> int:
        strings = 3 * self.key_bytes + 6 * self.scalars.element_bytes
        return strings + max(self.elements.stack_bytes, self.expander.stack_bytes + self.rules.uniform_bytes)

    def public(self) -> Iterable[Component]:
        return NewSecrets(self.options, self.scalars), self

    def needs(self) -> Iterable[Component]:
        yield SecretCalls(self.options)
        yield self.expander
        yield from self.scalars.calling("reduce", "to_limbs", "to_bytes", "from_bytes", "is_zero", "copy_if", "ONE")
        yield from self.elements.calling("decode", "encode", "mul_generator", "combine_var")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/schnorr", "schnorr.c")

    def operations(self) -> Iterable[KitOperation]:
        return self.main
