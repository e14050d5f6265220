"""Cases for recoverable ECDSA. A recovery needs no secret, so each is solved from the nonce's point."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from curvewright.model import Case
from curvewright.reference.protocols import ecdsa
from curvewright.second_opinion import equation, gp
from curvewright.support.seeds import Stream

from .bad_points import torsion
from .points import bad_secrets, multiple, point_from, random_secret
from .protocols import NONCE_TRIES, Protocols
from .routes import agreed

_MOST_TRIES = 64


class Recovery:
    """What the two functions of a kit must return, where None is a refusal."""

    def __init__(self, c: Protocols) -> None:
        self.c = c

    def signature(self, r: int, s: int, recovery_id: int) -> bytes:
        return self.c.pair(r, s) + bytes([recovery_id])

    def sign_recoverable(self, secret: bytes, digest: bytes) -> bytes | None:
        c, d = self.c, int.from_bytes(secret)
        candidates = ecdsa.nonces(d, digest, c.n, c.hash_name) if 0 < d < c.n and digest else ()
        for k in islice(candidates, NONCE_TRIES):
            if 0 < k < c.n and all(plain := c.group.sign(d, ecdsa.bits2int(digest, c.n), k)):
                return self.signature(*ecdsa.recoverable(c.group.reference, c.curve, multiple(c, k), *plain))
        return None

    def key(self, signature: bytes, digest: bytes) -> bytes | None:
        """Return the key, whether s is high or low."""
        c = self.c
        if len(signature) != 2 * c.length + 1 or not digest:
            return None
        r, s = int.from_bytes(signature[: c.length]), int.from_bytes(signature[c.length : -1])
        numbers = ecdsa.bits2int(digest, c.n), r, s, signature[-1]
        second = gp("curve", "cw_recover", equation(c.curve), c.generator, c.n, *numbers)
        key = agreed("a recovery", numbers, ecdsa.recover(c.group.reference, c.curve, *numbers), second)
        return key and c.encode(key)

    def recovery(self, flag: str, reason: str, signature: bytes, digest: bytes) -> Case:
        """A kit refuses a high s. Other libraries recover the key from it."""
        case = Case("recover", (signature, digest), self.key(signature, digest), flag, reason)
        is_high = 2 * int.from_bytes(signature[self.c.length : -1]) > self.c.n
        return replace(case, output=None, acceptable=case.output) if is_high else case


def _signed(x: Recovery, flag: str, reason: str, d: int, digest: bytes) -> Iterator[Case]:
    secret = x.c.scalar(d)
    signature = x.sign_recoverable(secret, digest)
    yield Case("sign_recoverable", (secret, digest), signature, flag, reason)
    if signature:
        yield x.recovery(flag, reason, signature, digest)


def _at_points(x: Recovery, s: int, digest: bytes) -> Iterator[Case]:
    """On most curves no signer ever meets an x above n, but a signature that has one is easy to make."""
    c = x.c
    largest = (c.p - 1) // c.n
    starts = {"the least x": (1, 1), "the largest x": (c.p - 1, -1), "the least x above n": (c.n + 1, 1)}
    for reason, (start, step) in starts.items():
        R = point_from(c, start, step) if start < c.p else None
        if R is None:
            continue
        j, r = divmod(R[0], c.n)
        for parity in (0, 1):
            yield x.recovery("Boundary", f"R has {reason}", x.signature(r, s, 2 * j + parity), digest)
        j, r = divmod(R[0] + c.p, c.n)
        if j < 128:
            yield x.recovery("NotReduced", f"r + j n is p more than {reason}", x.signature(r, s, 2 * j), digest)
    r = multiple(c, 2 if c.n > 2 else 1)[0] % c.n
    for recovery_id in {min(255, 2 * largest + 2), 4, 27, 128, 255}:
        yield x.recovery("BadEncoding", f"the id is {recovery_id}", x.signature(r, s, recovery_id), digest)
    for missing in islice((r for r in range(1, min(c.n, c.p, _MOST_TRIES)) if not c.group.lift(r)), 1):
        yield x.recovery("InvalidPoint", "no point has x = r", x.signature(missing, s, 0), digest)
    for small in torsion(c)[:3] if c.cofactor > 1 else ():
        for R in filter(None, (small, c.group.add(small, c.curve.generator))):
            j, r = divmod(R[0], c.n)
            yield x.recovery("WrongOrder", "R has a part of small order", x.signature(r, s, 2 * j), digest)


def _solved(x: Recovery, stream: Stream) -> Iterator[Case]:
    c, digest = x.c, x.c.digest_for(stream.below(x.c.n))
    k, s = random_secret(c, stream), c.low(random_secret(c, stream))
    R = multiple(c, k)
    r, _, recovery_id = ecdsa.recoverable(c.group.reference, c.curve, R, R[0] % c.n, s)
    yield from _at_points(x, s, digest)
    yield x.recovery(
        "Identity", "the key would be the identity", x.signature(r, s, recovery_id), c.digest_for(s * k % c.n)
    )
    yield x.recovery(
        "SpecialKey", "the two products are equal", x.signature(r, s, recovery_id), c.digest_for(-s * k % c.n)
    )
    yield x.recovery("ZeroDigest", "the digest reads as 0", x.signature(r, s, recovery_id), c.digest_for(0))
    for reason, other in (("1", 1), ("the largest that is low", c.n // 2), ("the least that is high", c.n // 2 + 1)):
        flag = "Malleability" if 2 * other > c.n else "Boundary"
        yield x.recovery(flag, f"s is {reason}", x.signature(r, other, recovery_id), digest)
    for reason, bad in bad_secrets(c):
        yield x.recovery("InvalidScalar", f"r is {reason}", x.signature(bad, s, recovery_id), digest)
        yield x.recovery("InvalidScalar", f"s is {reason}", x.signature(r, bad, recovery_id), digest)
    yield x.recovery("WrongLength", "the id is missing", c.pair(r, s), digest)
    yield x.recovery("DigestLength", "the digest is empty", x.signature(r, s, recovery_id), b"")


def recovery_cases(x: Recovery, stream: Stream) -> Iterator[Case]:
    for reason, d in bad_secrets(x.c):
        yield from _signed(x, "InvalidScalar", reason, d, stream.take(32))
    for length in (0, 1, 20, 100):
        yield from _signed(
            x, "DigestLength", f"a digest of {length} bytes", random_secret(x.c, stream), stream.take(length)
        )
    yield from _solved(x, stream)
    yield from random_recovery_cases(x, stream, 12)


def random_recovery_cases(x: Recovery, stream: Stream, count: int = 4) -> Iterator[Case]:
    for _ in range(count):
        yield from _signed(x, "Random", "a random secret and digest", random_secret(x.c, stream), stream.take(32))
