"""Cases for the arithmetic modulo n. Sage and GP agree on each result."""

from collections.abc import Iterator
from itertools import product

from curvewright.model import AnyCurve, Case
from curvewright.suites.carries import layouts, solved_operands
from curvewright.suites.comparisons import near_bound, near_misses
from curvewright.suites.routes import field_result
from curvewright.suites.values import boundary_values, patterned
from curvewright.support.seeds import Stream

_OF_TWO = "add", "sub", "mul"


class Scalars:
    def __init__(self, curve: AnyCurve) -> None:
        self.n = curve.order
        self.length = curve.scalar_bytes

    def _result(self, name: str, values: tuple[int, ...]) -> bytes | None:
        if max(values) >= self.n:
            return None
        if name in ("equal", "is_zero"):
            return bytes([values[0] == (values[1] if name == "equal" else 0)])
        if name in ("from_bytes", "to_bytes"):
            return values[0].to_bytes(self.length)
        value = (
            field_result("fe_sub", self.n, 0, *values) if name == "neg" else field_result(f"fe_{name}", self.n, *values)
        )
        assert value is not None
        return value.to_bytes(self.length)

    def case(self, name: str, flag: str, reason: str, *values: int) -> Case:
        inputs = tuple(value.to_bytes(self.length) for value in values)
        return Case(f"scalar_{name}", inputs, self._result(name, values), flag, reason)

    def reduction(self, flag: str, reason: str, string: bytes) -> Case:
        value = field_result("fe_add", self.n, int.from_bytes(string), 0)
        assert value is not None
        return Case("scalar_reduce", (string,), value.to_bytes(self.length), flag, reason)


def _reading(s: Scalars) -> Iterator[Case]:
    n = s.n
    for reason, value in (("is n - 1", n - 1), ("is n", n), ("is n + 1", n + 1), *near_bound(n, s.length)):
        if value < 256**s.length:
            yield s.case("from_bytes", "Boundary" if value < n else "InvalidScalar", f"the number {reason}", value)


def _reductions(s: Scalars, stream: Stream) -> Iterator[Case]:
    for length in (0, 1, s.length - 1, s.length, s.length + 1, 2 * s.length, 2 * s.length + 9, 300):
        yield s.reduction("Boundary", f"{length} bytes with every bit set", b"\xff" * length)
        yield s.reduction(
            "LeadingZeros", f"{length} bytes, of which half are 0", stream.take(length // 2).rjust(length, b"\0")
        )
    for k, offset in product((1, 2, 1 + stream.below(s.n)), (-1, 0, 1)):
        yield s.reduction("Boundary", f"a multiple of n, plus {offset}", (k * s.n + offset).to_bytes(2 * s.length + 1))


def _comparisons(s: Scalars, stream: Stream) -> Iterator[Case]:
    a = stream.below(s.n)
    for how, b in near_misses(a, s.length, lambda value: value < s.n).items():
        yield s.case("equal", "NearMiss", f"the two are equal {how}", a, b)
    for how, b in near_misses(0, s.length, lambda value: value < s.n).items():
        yield s.case("is_zero", "NearMiss", f"it is 0 {how}", b)
    yield s.case("equal", "Random", "equal scalars", a, a)


def scalar_cases(s: Scalars, stream: Stream) -> Iterator[Case]:
    yield from _reading(s)
    yield from _reductions(s, stream)
    yield from _comparisons(s, stream)
    edges = boundary_values(s.n)
    for a in edges:
        yield from (s.case(name, "Boundary", "an edge", a) for name in ("to_bytes", "neg", "inv", "is_zero"))
    for a, b, name in product(edges[:5], edges[:6], (*_OF_TWO, "equal")):
        yield s.case(name, "Boundary", "two edges", a, b)
    for layout in layouts(s.n.bit_length()):
        for operation, reason, a, b in solved_operands(s.n, layout, stream):
            if operation.removeprefix("fe_") in _OF_TWO:
                yield s.case(operation.removeprefix("fe_"), "Carry", reason, a, b)
    for _, name in product(range(8), _OF_TWO):
        yield s.case(
            name, "LimbPattern", "limbs such as 0 and all ones", patterned(s.n, stream), patterned(s.n, stream)
        )
    yield from random_scalar_cases(s, stream)


def random_scalar_cases(s: Scalars, stream: Stream) -> Iterator[Case]:
    for _ in range(3):
        a, b = stream.below(s.n), stream.below(s.n)
        yield from (s.case(name, "Random", "random scalars", a, b) for name in (*_OF_TWO, "equal"))
        for name in ("from_bytes", "to_bytes", "neg", "inv", "is_zero"):
            yield s.case(name, "Random", "a random scalar", a)
        yield s.reduction("Random", "random bytes", stream.take(s.length + 16))
