"""HMAC [RFC2104] and HKDF [RFC5869] with the kit's own hash, as public functions."""

from collections.abc import Iterable

from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.hashes import Hash
from curvewright_codegen.primitives.wiping import SecretCalls
from curvewright_codegen.protocols.protocol import Protocol


class Hkdf(Protocol):
    part = "hkdf"
    main = op.HMAC, op.HKDF
    power_on = (op.HMAC,)
    api = "protocols/hkdf/api.h"
    driver = "protocols/hkdf/driver.h"
    requests = "hkdf_request"

    @property
    def title(self) -> str:
        return f"HMAC and HKDF with {self.hash.name}"

    @property
    def hash(self) -> Hash:
        return Hash(self.options)

    @property
    def secret_stack_bytes(self) -> int:
        """A key is two states of the hash. A third state, a block and two digests come beside it."""
        return self.hash.stack_bytes + 4 * self.hash.state_bytes + 32 * self.width // 8

    def needs(self) -> Iterable[Component]:
        return self.hash, SecretCalls(self.options)

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/hkdf", "hkdf.c")

    def operations(self) -> Iterable[KitOperation]:
        return op.HMAC, op.HKDF_EXTRACT, op.HKDF_EXPAND, op.HKDF
