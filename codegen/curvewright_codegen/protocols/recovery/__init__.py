"""ECDSA signatures from which the public key can be recovered ([SEC1], section 4.1.6), as wallets use them."""

from collections.abc import Iterable

from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.protocols.ecdsa import signing
from curvewright_codegen.protocols.protocol import OnLaw, Protocol, key_stack_bytes


class Recovery(OnLaw, Protocol):
    part = "recovery"
    title = "recoverable signatures"
    main = op.SIGN_RECOVERABLE, op.RECOVER
    api = "protocols/recovery/api.h"

    @property
    def most_multiples(self) -> int:
        """The most times that n can be added to r, with the sum still an element of the field."""
        assert self.law.curve
        return (self.law.curve.field.size - 1) // self.law.curve.order

    @property
    def secret_stack_bytes(self) -> int:
        """The signature is built apart. With `verify_after_sign` two keys and a recovery come beside it."""
        element = max(self.law.field.element_bytes, self.scalars.element_bytes)
        return key_stack_bytes(self.law) + (8 + 16 * self.choices.verify_after_sign) * element

    def public(self) -> Iterable[Component]:
        return *signing(self.law).public(), self

    def needs(self) -> Iterable[Component]:
        yield from signing(self.law).calling("sign_keeping_point")
        yield from self.scalars.calling("sub", "to_limbs", "inv")
        yield from self.law.calling("point_decode_var", "point_encode", "point_parity")
        yield from self.products.combining()

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/recovery", "ecdsa-recovery.h", "recovery.c")

    def operations(self) -> Iterable[KitOperation]:
        return self.main
