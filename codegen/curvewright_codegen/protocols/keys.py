"""Keys, Diffie-Hellman and the public arithmetic on points."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curvewright_codegen.fields.prime.scalars import ScalarField
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.errors import KitError
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.wiping import SecretCalls

from .protocol import OnLaw, Protocol, SecretKeys, Secrets


@dataclass(frozen=True)
class NewSecrets(Component):
    """Secret keys from random bytes. They serve every protocol whose secret is a scalar, in any form of the curve."""

    scalars: ScalarField
    api = "protocols/new_secrets_api.h"

    def needs(self) -> Iterable[Component]:
        return SecretCalls(self.options), *self.scalars.calling("reduce", "to_bytes", "is_zero")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "new_secrets.c")

    def operations(self) -> Iterable[KitOperation]:
        return (op.SECRET_FROM_RANDOM,)


class Keys(OnLaw):
    def with_new_secrets(self) -> Iterable[Component]:
        return NewSecrets(self.options, self.scalars), self

    def needs(self) -> Iterable[Component]:
        yield SecretKeys(self.options, self.law)
        yield from self.law.calling("secret_decode", "point_decode_var", "point_encode")
        yield from self.products.calling("point_mul_generator")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "curve_api.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.PUBLIC_KEY, op.POINT_VALIDATE

    def errors(self) -> Iterable[KitError]:
        """These include the optional functions' errors, so that one program can name those of any curve's kit."""
        optional = op.ECDH_COFACTOR, op.SIGN, op.SIGNATURE_FROM_DER, op.POINT_MUL_VAR
        return *super().errors(), *(error for operation in optional for error in operation.errors)


class Exchange(OnLaw, Protocol):
    part = "ecdh"
    title = "constant-time Diffie-Hellman"
    main = op.PUBLIC_KEY, op.ECDH

    def public(self) -> Iterable[Component]:
        yield from Keys(self.options, self.law).with_new_secrets()
        yield self
        if not self.small and not self.choices.only:
            yield PublicMultiplication(self.options, self.law)
        yield from options_for_keys(self.law)

    def needs(self) -> Iterable[Component]:
        yield Keys(self.options, self.law)
        yield Secrets(self.options, self.law)
        yield from self.scalars.calling("reduce", "to_limbs")
        yield from self.law.calling("point_load", "point_add_complete")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "exchange_api.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.ECDH, op.ECDH_COFACTOR, op.POINT_ADD, op.POINT_MUL


class Compression(OnLaw):
    """Compressed points [SEC1]."""

    def needs(self) -> Iterable[Component]:
        return self.law.calling("point_decode_var", "point_load", "point_encode", "point_parity")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "compression.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.POINT_COMPRESS, op.POINT_DECOMPRESS


class PublicMultiplication(OnLaw):
    """Four textbook ways to multiply by a public scalar, which [CDG11] compares."""

    api, driver, requests = "protocols/methods_api.h", "protocols/methods_driver.h", "multiply_every_way"

    def needs(self) -> Iterable[Component]:
        yield from self.law.calling("point_decode_var", "point_load", "point_encode")
        yield from self.law.calling("point_double", "point_add_var", "point_negate_var", "point_mul_var")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "methods.c")

    def operations(self) -> Iterable[KitOperation]:
        return (op.POINT_MUL_VAR,)


class Blinding(OnLaw):
    """Keys and Diffie-Hellman with the secret split into two random factors [TB02]."""

    api = "protocols/blinding_api.h"

    def needs(self) -> Iterable[Component]:
        yield Keys(self.options, self.law)
        yield from self.scalars.calling("reduce", "reduce_limbs", "to_limbs", "is_zero", "inv")
        yield from self.law.calling("point_normalize")
        yield from self.products.calling("point_mul")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "blinding.h", "blinding.c")

    def operations(self) -> Iterable[KitOperation]:
        yield op.BLINDED[op.PUBLIC_KEY]
        if self.choices.wants("ecdh"):
            yield op.BLINDED[op.ECDH]


def options_for_keys(law: GroupLaw) -> Iterator[Component]:
    """Yield the functions that go with keys, as far as the user's choices and the group allow."""
    if law.choices.blinding:
        yield Blinding(law.options, law)
    if law.parity:
        yield Compression(law.options, law)
