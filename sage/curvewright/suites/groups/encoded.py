"""What the suites need of any group: its law by two routes, and its encodings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache

from curvewright.model import AnyCurve
from curvewright.suites.key_protocols import KeyProtocols, PlainPoint
from curvewright.support.seeds import Stream

BadString = tuple[str, str, bytes]  # A flag, a reason, and a string that is almost an element.


class NoElement(Exception):
    """A string encodes no element. None cannot say so, since that is the identity."""


class EncodedGroup(ABC):
    """Elements are the points or divisors of ``keys``, on which the reference and GP agree. None is the identity."""

    def __init__(self, curve: AnyCurve, keys: KeyProtocols) -> None:
        self.curve = curve
        self.keys = keys
        self.n = curve.order
        self.generator = curve.generator
        self.decode = cache(self._decode)

    def add(self, first: PlainPoint, second: PlainPoint) -> PlainPoint:
        return self.keys.group.add(first, second)

    def multiply(self, k: int, element: PlainPoint) -> PlainPoint:
        return self.keys.group.multiply(k % self.n, element)

    def multiple(self, k: int) -> PlainPoint:
        return self.multiply(k, self.generator)

    @abstractmethod
    def negate(self, element: PlainPoint) -> PlainPoint: ...

    @abstractmethod
    def encodings(self, element: PlainPoint) -> Mapping[str, bytes]:
        """Return each encoding of a point of any order, by its name. That of "bytes" is the usual one."""

    def encode(self, element: PlainPoint) -> bytes:
        return self.encodings(element)["bytes"]

    def shortest(self, element: PlainPoint) -> bytes:
        return min(self.encodings(element).values(), key=len)

    @abstractmethod
    def _read(self, string: bytes) -> PlainPoint:
        """Return the point of any order that a string encodes, or raise ``NoElement``."""

    def _decode(self, string: bytes) -> PlainPoint:
        point = self._read(string)
        if self.curve.cofactor > 1 and self.keys.group.multiply(self.n, point) is not None:
            raise NoElement
        return point

    @abstractmethod
    def bad_strings(self, stream: Stream) -> Iterable[BadString]:
        """Yield strings that each fail one check. In a toy group one may be valid by chance."""

    @abstractmethod
    def small_points(self) -> list[PlainPoint]:
        """Return a few points, other than the identity, whose order divides the cofactor."""

    def special_elements(self, stream: Stream) -> Iterable[tuple[str, PlainPoint]]:
        """Yield elements on which code for this family is likely to go wrong, each with what is special about it."""
        return ()
