"""What every protocol offers to the family that lists it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from curvewright.model import USUAL_PARTS, AnyCurve, Case, Check
from curvewright.reference.audit.strength import Strength
from curvewright.suites.collect import STANDARD_SEED, Suites
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols.protocol import Protocol

C = TypeVar("C", bound=AnyCurve, covariant=True)


@dataclass(frozen=True)
class CurveProtocol(ABC, Generic[C]):
    """A protocol on one curve. ``parts`` are the names that `only` has for it.

    ``asked`` are all the parts that the user named for this kit.
    ``limit`` says which curves it suits, as the end of a sentence that refuses another.
    If it ``wants_short_products``, the kit's field gets a product by a constant of one word.
    """

    curve: C
    asked: tuple[str, ...] = ()
    parts: ClassVar[tuple[str, ...]]
    limit: ClassVar[str] = ""
    wants_short_products: ClassVar[bool] = False

    @property
    def is_usual(self) -> bool:
        """Whether the curve's kit and vectors have it, if it suits the curve, without being asked."""
        return self.parts[0] in USUAL_PARTS

    def suits(self) -> bool:
        """Tell whether the curve has this protocol. No other method is called unless it has."""
        return True

    @abstractmethod
    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        """Return the generator's plan for each part, given the law of the curve's model."""

    @abstractmethod
    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites: ...

    @abstractmethod
    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        """Return the cases that `check` adds to the suites."""

    def is_comparable(self, hash_name: str, case: Case) -> bool:
        """Tell whether this call must take the usual time. For a call of another protocol the answer is yes."""
        return True

    def strength(self, strength: Strength[Any]) -> tuple[Check, ...]:
        """Return the checks that it adds to the default policy."""
        return ()

    def traces(self, seed: bytes) -> dict[str, Any]:
        """Return the members that it adds to trace.json."""
        return {}
