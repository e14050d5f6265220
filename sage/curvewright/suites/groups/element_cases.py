"""Cases for the elements of any group."""

from collections.abc import Iterator, Sequence
from itertools import chain

from curvewright.model import Case
from curvewright.suites.key_protocols import PlainPoint
from curvewright.suites.points import comb_secrets, edge_secrets, random_secret
from curvewright.support.seeds import Stream

from .encoded import EncodedGroup, NoElement

_LONG_SUM = 200  # So many terms take Pippenger's method.
_LONGEST_INPUTS = 32_000  # A kit's driver reads no more.
_MOST_EDGE_SCALARS = 24


def _scalar(g: EncodedGroup, k: int) -> bytes:
    return g.keys.scalar(k % g.n)


def _reading(g: EncodedGroup, flag: str, reason: str, string: bytes) -> Case:
    try:
        output = g.encode(g.decode(string))
    except NoElement:
        output = None
    return Case("element_from_bytes", (string,), output, flag, reason)


def _of_one(g: EncodedGroup, flag: str, reason: str, a: PlainPoint) -> Iterator[Case]:
    inputs = (g.encode(a),)
    for name, string in g.encodings(a).items():
        yield Case("element_from_bytes", (string,), g.encode(a), flag, reason)
        yield Case(f"element_to_{name}", inputs, string, flag, reason)
    yield Case("element_neg", inputs, g.encode(g.negate(a)), flag, reason)
    yield Case("element_is_identity", inputs, bytes([a is None]), flag, reason)


def _of_two(g: EncodedGroup, flag: str, reason: str, a: PlainPoint, b: PlainPoint) -> Iterator[Case]:
    inputs = g.encode(a), g.encode(b)
    yield Case("element_add", inputs, g.encode(g.add(a, b)), flag, reason)
    yield Case("element_sub", inputs, g.encode(g.add(a, g.negate(b))), flag, reason)
    yield Case("element_equal", inputs, bytes([a == b]), flag, reason)


def _product(g: EncodedGroup, flag: str, reason: str, k: int, a: PlainPoint) -> Case:
    return Case("element_mul", (_scalar(g, k), g.encode(a)), g.encode(g.multiply(k, a)), flag, reason)


def _of_generator(g: EncodedGroup, flag: str, reason: str, k: int) -> Case:
    return Case("element_mul_generator", (_scalar(g, k),), g.encode(g.multiple(k)), flag, reason)


def _sum(g: EncodedGroup, flag: str, reason: str, terms: Sequence[tuple[int, int]]) -> Case:
    """A term (k, e) is k times the element e G. So the expected sum takes one product, of the generator."""
    scalars = b"".join(_scalar(g, k) for k, _ in terms)
    elements = b"".join(g.encode(g.multiple(e)) for _, e in terms)
    total = g.multiple(sum(k * e for k, e in terms))
    return Case("element_sum_var", (scalars, elements), g.encode(total), flag, reason)


def _almost_the_identity(g: EncodedGroup) -> Iterator[Case]:
    for string in g.encodings(None).values():
        for place in sorted({0, 1, len(string) // 2, len(string) - 1} - {len(string)}):
            changed = string[:place] + bytes([string[place] ^ 1]) + string[place + 1 :]
            yield _reading(g, "NearMiss", f"the identity but for byte {place}", changed)
        yield _reading(g, "WrongLength", "the identity, less its last byte", string[:-1])
        yield _reading(g, "WrongLength", "the identity and one more byte", string + b"\0")
    for string in g.encodings(g.generator).values():
        yield _reading(g, "WrongLength", "G, less its last byte", string[:-1])
        yield _reading(g, "WrongLength", "G and one more byte", string + b"\0")
    yield _reading(g, "WrongLength", "no bytes", b"")


def _sums(g: EncodedGroup, stream: Stream) -> Iterator[Case]:
    k, l, e, f = (random_secret(g.keys, stream) for _ in range(4))
    yield _sum(g, "Random", "two terms", [(k, e), (l, f)])
    logarithms = 0, 1, e, -e, f, 2 * f, e + f
    long = [
        (stream.choice((0, 1, -1, k, stream.below(g.n), stream.below(g.n))), stream.choice(logarithms))
        for _ in range(_LONG_SUM)
    ]
    for terms in (long, long[:40]):
        case = _sum(g, "Boundary", f"{len(terms)} terms, in which elements and scalars recur", terms)
        if sum(map(len, case.inputs)) <= _LONGEST_INPUTS:
            yield case
    yield _sum(g, "Identity", "no terms", [])
    yield _sum(g, "Identity", "the identity and the scalar 0", [(k, 0), (0, e)])
    yield _sum(g, "Identity", "terms that cancel", [(k, e), (k, -e), (l, f), (-l, f)])
    yield _sum(g, "Boundary", "the same term twice", [(k, e), (k, e)])
    yield _sum(g, "Boundary", "the scalars 1 and n - 1", [(1, e), (-1, f)])


def element_cases(g: EncodedGroup, stream: Stream) -> Iterator[Case]:
    """Each flag gives the checks of timing one twin, so each kind of special operand has a flag of its own."""
    a = g.multiple(random_secret(g.keys, stream))
    k = random_secret(g.keys, stream)
    yield from _of_one(g, "Identity", "the identity", None)
    yield from _of_one(g, "Boundary", "the generator", g.generator)
    yield from _of_two(g, "Identity", "both are the identity", None, None)
    yield from _of_two(g, "Identity", "the first is the identity", None, a)
    yield from _of_two(g, "Boundary", "the second is the identity", a, None)
    yield from _of_two(g, "EqualOperands", "equal elements", a, a)
    yield from _of_two(g, "OppositeOperands", "opposite elements", a, g.negate(a))
    yield _product(g, "Identity", "the identity times 0", 0, None)
    yield _product(g, "Identity", "a multiple of the identity", k, None)
    yield _product(g, "Boundary", "the scalar 0", 0, a)
    yield _of_generator(g, "Identity", "the scalar 0", 0)
    for reason, special in g.special_elements(stream):
        yield from _of_one(g, "SpecialKey", reason, special)
        yield from _of_two(g, "SpecialKey", f"twice {reason}", special, special)
        yield from _of_two(g, "SpecialKey", f"the sum is {reason}", a, g.add(special, g.negate(a)))
        yield _product(g, "SpecialKey", reason, k, special)

    edges = list(chain(edge_secrets(g.keys, stream), comb_secrets(g.n)))
    for reason, edge in edges[:: 1 + len(edges) // _MOST_EDGE_SCALARS]:
        yield _product(g, "EdgeScalar", reason, edge, a)
        yield _of_generator(g, "EdgeScalar", reason, edge)
    for edge in (1, 2, g.n - 1, g.n - 2):
        yield _product(g, "EdgeScalar", "a scalar at an end of the range", edge, a)

    yield from _almost_the_identity(g)
    yield from (_reading(g, *bad) for bad in g.bad_strings(stream))
    yield from _sums(g, stream)
    yield from random_element_cases(g, stream)


def random_element_cases(g: EncodedGroup, stream: Stream) -> Iterator[Case]:
    for _ in range(2):
        k, e, f = (random_secret(g.keys, stream) for _ in range(3))
        a, b = g.multiple(e), g.multiple(f)
        yield from _of_one(g, "Random", "a random element", a)
        yield from _of_two(g, "Random", "random elements", a, b)
        yield _product(g, "Random", "a random scalar and element", k, a)
        yield _of_generator(g, "Random", "a random scalar", f)
        yield _sum(g, "Random", "random terms", [(k, e), (e, f)])
