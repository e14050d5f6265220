"""The kit's own hash as a public, streaming interface."""

from collections.abc import Iterable, Mapping

from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source, Structure
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.hashes import Hash

from .protocol import Protocol


class PublicHash(Protocol):
    part = "hash"
    main = op.HASH_START, op.HASH_UPDATE, op.HASH_FINISH
    power_on = (op.HASH_FINISH,)
    api = "protocols/hash_api.h"
    driver = "protocols/hash_driver.h"
    requests = "hash_in_pieces"

    @property
    def title(self) -> str:
        return self.hash.name

    @property
    def hash(self) -> Hash:
        return Hash(self.options)

    def structures(self) -> Mapping[str, Structure]:
        return {"cw_hash": Structure.of_bytes(self.hash.state_bytes)}

    def needs(self) -> Iterable[Component]:
        return (self.hash,)

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "hash_api.c")

    def operations(self) -> Iterable[KitOperation]:
        return self.main
