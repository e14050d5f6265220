"""SHAKE256 [FIPS202]. The constants are computed from their definitions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curvewright_codegen.kit.component import Component, Source

from .words import Words


class Shake256(Component):
    name = "SHAKE256"
    stem = "shake"
    type_name = "shake_state"
    header = "keccak-sponge.h"
    state_bytes = 200 + 136 + 8  # The lanes, a block, and a count.
    stack_bytes = 1000  # The sponge, and the permutation's temporaries.

    @property
    def round_constants(self) -> list[int]:
        """Section 3.2.5."""
        register, constants = 1, [0] * 24
        for i in range(24):
            for j in range(7):
                constants[i] |= (register & 1) << (1 << j) - 1
                register = (register << 1 ^ (register >> 7) * 0x71) & 0xFF
        return constants

    @property
    def moves(self) -> Iterator[tuple[int, int]]:
        """The steps rho and pi as one cycle from lane 1: where each lane goes, and its rotation."""
        x, y = 1, 0
        for t in range(24):
            x, y = y, (2 * x + 3 * y) % 5
            yield x + 5 * y, (t + 1) * (t + 2) // 2 % 64

    def needs(self) -> Iterable[Component]:
        return (Words(self.options),)

    def sources(self) -> Iterable[Source]:
        return self.files("primitives", self.header, "shake.c")


@dataclass(frozen=True)
class ShakeDigest(Component):
    """This is the hash of EdDSA on a large curve."""

    output_bytes: int
    name = Shake256.name
    stack_bytes = Shake256.stack_bytes
    state_bytes = Shake256.state_bytes

    def needs(self) -> Iterable[Component]:
        return (Shake256(self.options),)

    def sources(self) -> Iterable[Source]:
        return (Source("digest.h", "primitives/shake_digest.h", self),)
