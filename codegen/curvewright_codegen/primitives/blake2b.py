"""BLAKE2b [RFC7693], with 64 bytes of output and no key. Zcash's curves are hashed to by it."""

from collections.abc import Iterable

from curvewright.support import sagemath
from curvewright_codegen.kit.component import Component, Source

from .hashes import root_fraction
from .words import Words

# Section 2.7: the order in which each round takes the words of a block, one hexadecimal digit for each.
_SIGMA = (
    "0123456789abcdef",
    "ea489fd61c02b753",
    "b8c052fdae367194",
    "7931dcbe265a40f8",
    "905724afe1bc683d",
    "2c6a0b834d75fe19",
    "c51fed4a0763928b",
    "db7ec13950f4862a",
    "6fe9b308c2d714a5",
    "a2847615fb9e3cd0",
)


class Blake2b(Component):
    name = "BLAKE2b"
    stem = "blake2b"
    type_name = "blake2b_state"
    header = "blake2b-hash.h"
    state_bytes = 200
    stack_bytes = 640  # The state, a block as words, and the working vector.

    @property
    def initial(self) -> list[int]:
        """Section 2.6. These are the initial words of SHA-512."""
        return [root_fraction(q, 2, 64) for q in sagemath.prime_range(20)]

    @property
    def schedule(self) -> list[list[int]]:
        """The twelve rounds go through the ten orders, and then start again."""
        return [[int(digit, 16) for digit in _SIGMA[i % 10]] for i in range(12)]

    def needs(self) -> Iterable[Component]:
        return (Words(self.options),)

    def sources(self) -> Iterable[Source]:
        return self.files("primitives", self.header, "blake2b.c")
