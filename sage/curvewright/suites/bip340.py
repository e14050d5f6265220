"""Cases for BIP-340. Most refusals are solved for, so that only one check stops them."""

from collections.abc import Iterator
from itertools import count

from curvewright.model import Case, Curve
from curvewright.reference.protocols import bip340
from curvewright.support.seeds import Stream

from .comparisons import near_misses
from .points import bad_secrets, random_secret
from .protocols import Protocols

_MESSAGE = b"Curvewright"


class Bip340:
    """What each function of a kit must return, where None is a refusal. The reference and GP agree on each point."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self.c = Protocols(curve, "")

    def even(self, k: int) -> tuple[int, bytes]:
        return bip340.with_even_y(self.c.group, self.curve, k)

    def public_key(self, secret: bytes) -> bytes | None:
        d = int.from_bytes(secret)
        return self.even(d)[1] if 0 < d < self.c.n else None

    def sign(self, secret: bytes, message: bytes, auxiliary: bytes) -> bytes | None:
        d = int.from_bytes(secret)
        return self.public_key(secret) and bip340.sign(self.c.group, self.curve, d, message, auxiliary)

    def verify(self, signature: bytes, key: bytes, message: bytes) -> bytes | None:
        fits = len(signature) == 64 and len(key) == 32
        return b"" if fits and bip340.verify(self.c.group, self.curve, key, message, signature) else None

    def case(self, operation: str, flag: str, reason: str, *inputs: bytes) -> Case:
        return Case(f"bip340_{operation}", inputs, getattr(self, operation)(*inputs), flag, reason)

    def solved(self, flag: str, reason: str, d: int, k: int, r: bytes, key: bytes) -> Case:
        """Return a verification whose s G - e P is k G, if the key is taken for d G."""
        e = bip340.tagged_hash("challenge", r + key + _MESSAGE)
        return self.case("verify", flag, reason, r + ((k + e * d) % self.c.n).to_bytes(32), key, _MESSAGE)


def _signed(b: Bip340, flag: str, reason: str, d: int, message: bytes, auxiliary: bytes) -> Iterator[Case]:
    secret = d.to_bytes(32)
    key = b.case("public_key", flag, reason, secret)
    signature = b.case("sign", flag, reason, secret, message, auxiliary)
    yield from (key, signature)
    if key.output and signature.output:
        yield b.case("verify", flag, reason, signature.output, key.output, message)


def _forgeries(b: Bip340, stream: Stream) -> Iterator[Case]:
    p, n = b.c.p, b.c.n
    (d, key), (k, r) = b.even(random_secret(b.c, stream)), b.even(random_secret(b.c, stream))
    yield b.solved("NearMiss", "R has an odd y", d, n - k, r, key)
    yield b.solved("NearMiss", "the key is taken with an odd y", n - d, k, r, key)
    for x in (0, 1):
        yield b.solved("Identity", f"R is the identity, and r is {x}", d, 0, x.to_bytes(32), key)
    for how, other in near_misses(int.from_bytes(r), 32, lambda value: value < p).items():
        yield b.solved("NearMiss", f"r is right {how}", d, k, other.to_bytes(32), key)
    yield b.solved("SpecialKey", "R is the key", d, d, key, key)
    half, short = b.even(pow(2, -1, n))
    yield b.solved("LeadingZeros", "R is G/2, whose x is short", d, half, short, key)
    yield b.solved("LeadingZeros", "the key is G/2, whose x is short", half, k, r, short)

    # A key that is taken for the identity lets s G alone be R.
    off_the_curve = next(x for x in count(1) if not b.c.group.lift(x))
    on_the_curve = next(x for x in count(1) if b.c.group.lift(x))
    for flag, reason, x in (
        ("InvalidPoint", "is 0", 0),
        ("InvalidPoint", "is no point's x", off_the_curve),
        ("NotReduced", "is p", p),
        ("NotReduced", "is p more than a point's x", p + on_the_curve),
    ):
        yield b.solved(flag, f"the key {reason}", 0, k, r, x.to_bytes(32))
        yield b.solved(flag, f"r {reason}", d, 0, x.to_bytes(32), key)
    signature = b.solved("Random", "", d, k, r, key).inputs[0]
    for reason, s in bad_secrets(b.c):
        yield b.case("verify", "InvalidScalar", f"s is {reason}", r + s.to_bytes(32), key, _MESSAGE)
    yield b.case("verify", "ModifiedSignature", "another message", signature, key, _MESSAGE + b"\0")
    yield b.case("verify", "WrongLength", "a signature and one more byte", signature + b"\1", key, _MESSAGE)
    yield b.case("verify", "WrongLength", "a compressed key", signature, b"\2" + key, _MESSAGE)


def bip340_cases(b: Bip340, stream: Stream) -> Iterator[Case]:
    for reason, d in bad_secrets(b.c):
        yield from _signed(b, "InvalidScalar", reason, d, _MESSAGE, bytes(32))
    for reason, d in (("the secret 1", 1), ("the secret n - 1", b.c.n - 1)):
        yield from _signed(b, "SpecialKey", reason, d, bytes(32), bytes(32))
    d = random_secret(b.c, stream)
    for length in (0, 1, 31, 33, 55, 56, 64, 200):
        yield from _signed(b, "Boundary", f"a message of {length} bytes", d, stream.take(length), b"\xff" * 32)
    yield from _signed(b, "Boundary", "a message that is above n as a number", d, b"\xff" * 32, bytes(32))
    yield from _forgeries(b, stream)
    yield from random_bip340_cases(b, stream, 12)


def random_bip340_cases(b: Bip340, stream: Stream, total: int = 4) -> Iterator[Case]:
    for _ in range(total):
        yield from _signed(b, "Random", "random inputs", random_secret(b.c, stream), stream.take(32), stream.take(32))
