"""The group of a Jacobian of genus 2."""

from collections.abc import Iterable, Mapping

from curvewright.model import Genus2Curve, Mumford
from curvewright.suites.divisor_protocols import DivisorProtocols
from curvewright.suites.divisors import bad_divisors, special_of_order_n
from curvewright.support.seeds import Stream

from .encoded import BadString, EncodedGroup, NoElement


class DivisorGroup(EncodedGroup):
    """An element is a divisor as keys have it. The identity is zeros of that length."""

    keys: DivisorProtocols

    def __init__(self, curve: Genus2Curve) -> None:
        super().__init__(curve, DivisorProtocols(curve))

    def negate(self, element: Mumford | None) -> Mumford | None:
        return element and self.keys.group.confirm(-self.keys.group.reference.from_plain(element))

    def encodings(self, element: Mumford | None) -> Mapping[str, bytes]:
        return {"bytes": self.keys.encode(element) if element else bytes(1 + 4 * self.curve.field.bytes)}

    def _read(self, string: bytes) -> Mumford | None:
        divisor = self.keys._decode_any(string)
        if divisor is None and string != self.encode(None):
            raise NoElement
        return divisor

    def bad_strings(self, stream: Stream) -> Iterable[BadString]:
        return bad_divisors(self.keys, stream)

    def small_points(self) -> list[Mumford]:
        J, stream = self.keys.group.reference, Stream(bytes(32), "small divisors")
        drawn = [self.n * J.drawn(stream) for _ in range(2 if self.curve.cofactor > 1 else 0)]
        return [self.keys.group.confirm(divisor) for divisor in drawn if divisor]

    def special_elements(self, stream: Stream) -> Iterable[tuple[str, Mumford]]:
        return [(f"a divisor that {reason}", D.plain) for reason, D in special_of_order_n(self.keys)]
