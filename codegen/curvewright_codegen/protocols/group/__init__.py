"""The group itself as public functions, on which users write protocols of their own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from curvewright_codegen.elements.sums import Sums
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Source, Structure
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.primitives.wiping import SecretCalls
from curvewright_codegen.protocols.protocol import OnElements, Protocol


@dataclass(frozen=True)
class GroupFunctions(OnElements, Protocol):
    """A public scalar holds its own value, and not Montgomery's form of it, so multipliers read it as it is."""

    part = "group"
    title = "the group's scalars and elements"
    main = op.ELEMENT_FROM_BYTES, op.ELEMENT_WRITERS["bytes"], op.ELEMENT_MUL, op.ELEMENT_MUL_GENERATOR
    power_on = op.ELEMENT_MUL, op.ELEMENT_MUL_GENERATOR
    api = "protocols/group/api.h"
    driver = "protocols/group/driver.h"
    requests = "group_request"

    @property
    def sums(self) -> Sums:
        return Sums(self.options, self.elements)

    @property
    def writers(self) -> dict[str, KitOperation]:
        """The function that writes each encoding."""
        return {encoding: op.ELEMENT_WRITERS[encoding] for encoding in self.elements.lengths}

    @property
    def secret_stack_bytes(self) -> int:
        return self.elements.stack_bytes

    def structures(self) -> Mapping[str, Structure]:
        return {
            "cw_scalar": Structure(self.width, self.scalars.limbs),
            "cw_element": Structure(self.width, len(self.elements.members) * self.elements.law.field.limbs),
        }

    def needs(self) -> Iterable[Component]:
        yield SecretCalls(self.options)
        yield from self.scalars.calling("sub", "reduce", "reduce_limbs", "to_limbs", "inv")
        yield from self.elements.calling("decode", "encode", "mul", "mul_generator")
        yield self.sums

    def sources(self) -> Iterable[Source]:
        return self.files("protocols/group", "group-api.h", "scalars_api.c", "elements_api.c")

    def operations(self) -> Iterable[KitOperation]:
        yield from op.SCALAR_OPERATIONS
        yield op.ELEMENT_FROM_BYTES
        yield from self.writers.values()
        yield from (*op.ELEMENT_SUMS, op.ELEMENT_MUL, op.ELEMENT_MUL_GENERATOR, op.ELEMENT_SUM_VAR)
