"""Bitcoin's Schnorr signatures on secp256k1 [BIP340]."""

import hashlib
from collections.abc import Iterable

from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.hashes import Hash, sha2
from curvewright_codegen.primitives.wiping import SecretCalls
from curvewright_codegen.protocols.keys import NewSecrets
from curvewright_codegen.protocols.protocol import OnLaw, Protocol, key_stack_bytes


class Bip340(OnLaw, Protocol):
    part = "bip340"
    title = "BIP-340's signatures"
    main = op.BIP340_PUBLIC_KEY, op.BIP340_SIGN, op.BIP340_VERIFY
    api = "protocols/bip340/api.h"

    @property
    def hash(self) -> Hash:
        return sha2(self.options, "sha256")

    @property
    def tags(self) -> dict[str, bytes]:
        """The hash of each tag, by the last word of its name."""
        return {name: hashlib.sha256(f"BIP0340/{name}".encode()).digest() for name in ("aux", "nonce", "challenge")}

    @property
    def secret_stack_bytes(self) -> int:
        return key_stack_bytes(self.law) + 12 * self.scalars.element_bytes

    def public(self) -> Iterable[Component]:
        return NewSecrets(self.options, self.scalars), self

    def needs(self) -> Iterable[Component]:
        yield SecretCalls(self.options)
        yield self.hash
        yield from self.scalars.calling("reduce", "from_bytes", "to_bytes", "is_zero", "negate_if")
        yield from self.law.calling("point_decode_var", "point_normalize")
        yield from self.law.field.calling("inv_var")
        yield from self.products.calling("point_mul_generator")
        yield from self.products.combining()

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/bip340", "bip340.c")

    def operations(self) -> Iterable[KitOperation]:
        return self.main
