"""The expand_message of [RFC9380], section 5.3, which stretches a message and a tag into uniform bytes."""

from collections.abc import Iterable
from dataclasses import dataclass

from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.options import KitOptions

from .blake2b import Blake2b
from .hashes import Hash, sha2
from .shake import Shake256

_XOF = "shake256"


@dataclass(frozen=True)
class Expander(Component):
    """The message comes in pieces, by the hash's own update. Only SHAKE needs the ``security``, for a long tag."""

    algorithm: str
    security: int = 0

    @property
    def hash(self) -> Hash | Blake2b | Shake256:
        if self.algorithm == _XOF:
            return Shake256(self.options)
        return Blake2b(self.options) if self.algorithm == Blake2b.stem else sha2(self.options, self.algorithm)

    @property
    def stem(self) -> str:
        return f"expand_{self.algorithm}"

    @property
    def header(self) -> str:
        return f"expand-{self.algorithm}.h"

    @property
    def stack_bytes(self) -> int:
        """The hash; a second state, for a long tag; and three digests, which are no larger than a state."""
        return self.hash.stack_bytes + 2 * self.hash.state_bytes

    def needs(self) -> Iterable[Component]:
        return (self.hash,)

    def sources(self) -> Iterable[Source]:
        yield Source(self.header, "primitives/expand.h", self)
        yield Source(f"{self.stem}.c", f"primitives/expand_{'xof' if self.algorithm == _XOF else 'xmd'}.c", self)


def expander(options: KitOptions, algorithm: str, security: int) -> Expander:
    """Return the component for this hash. Protocols of different security share it where they can."""
    return Expander(options, algorithm, security if algorithm == _XOF else 0)
