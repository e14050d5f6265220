"""Cases for a Jacobian of genus 2. Most are built from divisors on which the explicit formulas fail."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from curvewright.model import Case
from curvewright.reference.fields.binary import roots
from curvewright.reference.genus2.cantor import Divisor
from curvewright.reference.genus2.encoding import compressed
from curvewright.support.seeds import Stream

from .divisor_coefficients import near_misses, with_small_coefficients
from .divisor_protocols import DivisorProtocols
from .points import bad_secrets, edge_secrets, random_secret
from .scalars import secret_cases

_TRIES = 200


def _random(c: DivisorProtocols, stream: Stream) -> Divisor:
    return random_secret(c, stream) * c.group.reference.from_plain(c.curve.generator)


@lru_cache(maxsize=1)
def _valid_points(c: DivisorProtocols) -> list[Divisor]:
    """Up to three divisors of weight 1 and order n. With a large cofactor there may be none."""
    J, stream = c.group.reference, Stream(bytes(32), "abscissas")
    over = (J.divisors_over(J.polynomial([x, 1])) for x in dict.fromkeys(stream.below(c.p) for _ in range(_TRIES)))
    return list(islice((points[0] for points in over if points and not c.n * points[0]), 3))


def special_of_order_n(c: DivisorProtocols) -> Iterator[tuple[str, Divisor]]:
    for P in _valid_points(c)[:1]:
        yield from (("has weight 1", P), ("has a double root", P + P))
        yield from ((f"times {m} has weight 1", pow(m, -1, c.n) * P) for m in (2, 3, 15, 16) if m % c.n)


def bad_divisors(c: DivisorProtocols, stream: Stream) -> Iterator[tuple[str, str, bytes]]:
    """(flag, reason, string). On a toy curve one may be valid by chance; its answer is computed like any other."""
    J, D = c.group.reference, _random(c, stream)
    good, size = c.encode(D.plain), c.size
    encodings = {
        "no bytes": b"",
        "only zeros": bytes(len(good)),
        "the identity": b"\5" + (1).to_bytes(2 * size) + bytes(2 * size),
        "a byte too few": good[:-1],
        "a byte too many": good + b"\0",
        "the first byte 5 on weight 2": b"\5" + good[1:],
        "the first byte 6": b"\6" + good[1:],
        "a compressed divisor": compressed(D),
    }
    for P in _valid_points(c)[:1]:
        light = c.encode(P.plain)
        encodings["the first byte 4 on weight 1"] = b"\4" + light[1:]
        encodings["a v1 on weight 1"] = light[: 3 * size] + b"\1" + light[3 * size + 1 :]
        line = P.v + P.u  # It still passes through the point.
        encodings["an unreduced v on weight 1"] = c.encode(Divisor(J, P.u, line).plain)
        encodings["no leading 1 on weight 1"] = light[:size] + b"\0" + light[size + 1 :]
    yield from (("BadEncoding", reason, string) for reason, string in encodings.items())
    for i, name in enumerate(("u1", "u0", "v1", "v0")):
        start, end = 1 + i * size, 1 + (i + 1) * size
        value = int.from_bytes(good[start:end])
        yield "InvalidPoint", f"{name} changed", good[:start] + ((value + 1) % c.p).to_bytes(size) + good[end:]
        if value + c.p < 256**size:
            yield (
                "NotReduced",
                f"the field's size added to {name}",
                good[:start] + (value + c.p).to_bytes(size) + good[end:],
            )
    if c.cofactor > 1:
        x = J.ring.gen()
        halves = [T for r in roots(J.h**2 + 4 * J.f) for T in J.divisors_over(x - r)]
        for T, x0 in product(halves, [stream.below(c.p) for _ in range(12)]):
            for P in J.divisors_over(J.polynomial([x0, 1]))[:1]:
                through = T + P
                if through:
                    yield "SpecialDivisor", "a divisor through a Weierstrass point", c.encode(through.plain)
        for small in dict.fromkeys(filter(None, [*halves, *(c.n * J.drawn(stream) for _ in range(8))])):
            yield "WrongOrder", "a divisor whose order divides the cofactor", c.encode(small.plain)
            mixed = small + D
            if mixed:
                yield "WrongOrder", "a valid divisor plus one of small order", c.encode(mixed.plain)


def exchange_cases(c: DivisorProtocols, stream: Stream) -> Iterator[Case]:
    peer, d = c.encode(_random(c, stream).plain), random_secret(c, stream)
    for reason, k in edge_secrets(c, stream):
        yield c.case("ecdh", "EdgeScalar", reason, c.scalar(k), peer)
    for reason, k in bad_secrets(c):
        yield c.case("ecdh", "InvalidScalar", reason, c.scalar(k), peer)
    for reason, D in special_of_order_n(c):
        yield c.case("ecdh", "SpecialDivisor", f"the peer {reason}", c.scalar(d), c.encode(D.plain))
        preimage = c.encode((pow(d, -1, c.n) * D).plain)
        yield c.case("ecdh", "SpecialDivisor", f"the shared divisor {reason}", c.scalar(d), preimage)
    for flag, reason, string in bad_divisors(c, stream):
        yield c.case("ecdh", flag, reason, c.scalar(d), string)
    yield from random_exchange_cases(c, stream)


def random_exchange_cases(c: DivisorProtocols, stream: Stream) -> Iterator[Case]:
    for _ in range(4):
        secret, peer = c.scalar(random_secret(c, stream)), c.encode(_random(c, stream).plain)
        yield c.case("ecdh", "Random", "a random secret and peer", secret, peer)


def divisor_cases(c: DivisorProtocols, stream: Stream) -> Iterator[Case]:
    D = _random(c, stream)
    good = c.encode(D.plain)
    scalars = [*bad_secrets(c), *(("a scalar in range", k) for k in (1, 2, c.n - 2, c.n - 1, random_secret(c, stream)))]
    for reason, k in scalars:
        flag = "EdgeScalar" if 0 < k < c.n else "InvalidScalar"
        yield c.case("public_key", flag, reason, c.scalar(k))
        yield from (c.case(operation, flag, reason, c.scalar(k), good) for operation in ("point_mul", "ecdh_cofactor"))
    sums = [("Random", "random divisors", D, _random(c, stream))]
    sums += [("Boundary", "equal divisors", D, D), ("Boundary", "opposite divisors", D, -D)]
    for reason, special in special_of_order_n(c):
        yield c.case(
            "point_mul", "SpecialDivisor", f"a divisor that {reason}", c.scalar(c.n // 3), c.encode(special.plain)
        )
        pairs = {
            "the first": (special, D),
            "the second": (D, special),
            "the sum": (D, special - D),
            "each": (special, special),
        }
        sums += [("SpecialDivisor", f"{which} {reason}", *pair) for which, pair in pairs.items()]
    points = _valid_points(c)
    if len(points) == 3:
        P, Q, R = points
        pairs = {"a shared point": (P + Q, P + R), "opposite points": (P + Q, R - P), "the same u": (P + Q, P - Q)}
        sums += [
            ("SpecialDivisor", reason, *pair) for reason, pair in (pairs | {"a point of the first": (P + Q, P)}).items()
        ]
    for reason, small in with_small_coefficients(c, stream):
        sums.append(("SpecialDivisor", f"each {reason}", small, small))
    for flag, reason, first, second in sums:
        if first and second:
            yield c.case("point_add", flag, reason, c.encode(first.plain), c.encode(second.plain))
    yield c.case("point_validate", "Random", "a random divisor", good)
    for flag, reason, string in bad_divisors(c, stream):
        yield c.case("point_validate", flag, reason, string)
        yield c.case("point_add", flag, reason, good, string)
    yield from (c.case("point_validate", "NearMiss", reason, string) for reason, string in near_misses(c, stream))
    yield from secret_cases(c, stream)
