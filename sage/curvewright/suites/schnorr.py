"""Cases for Schnorr's signatures in any group. Most refusals are solved for, so that only one check stops them."""

from collections.abc import Iterator

from curvewright.model import Case
from curvewright.reference.protocols import schnorr
from curvewright.support.seeds import Stream

from .comparisons import near_misses
from .groups.encoded import EncodedGroup, NoElement
from .key_protocols import PlainPoint
from .points import bad_secrets, random_secret

_MESSAGE = b"Curvewright"
_MOST_TRIES = 256
_NEAR_MISSES = 12  # Each costs the verifier a product, so the bytes of R are sampled.


class Schnorr:
    """What each function of a kit must return, where None is a refusal. The reference and GP agree on each element."""

    def __init__(self, group: EncodedGroup) -> None:
        self.g = group
        self.n = group.n
        self.rules = schnorr.schnorr_rules(group.curve)
        self.key_bytes = len(group.shortest(None))

    def schnorr_public_key(self, secret: bytes) -> bytes | None:
        sk = int.from_bytes(secret)
        return self.g.shortest(self.g.multiple(sk)) if 0 < sk < self.n else None

    def schnorr_sign(self, secret: bytes, message: bytes) -> bytes | None:
        return self.schnorr_public_key(secret) and schnorr.sign(self.g, self.rules, secret, message)

    def schnorr_verify(self, signature: bytes, key: bytes, message: bytes) -> bytes | None:
        if len(key) != self.key_bytes or len(signature) != self.key_bytes + self.g.keys.length:
            return None
        try:
            R, PK = self.g.decode(signature[: self.key_bytes]), self.g.decode(key)
        except NoElement:
            return None
        z = int.from_bytes(signature[self.key_bytes :])
        return b"" if schnorr.verify(self.g, self.rules, R, z, PK, message) else None

    def case(self, operation: str, flag: str, reason: str, *inputs: bytes) -> Case:
        return Case(f"schnorr_{operation}", inputs, getattr(self, f"schnorr_{operation}")(*inputs), flag, reason)

    def challenge(self, R: bytes, key: bytes, message: bytes = _MESSAGE) -> int:
        return schnorr.challenge(self.rules, self.n, R, key, message)

    def solved(self, sk: int, r: int, R: bytes, key: bytes, message: bytes = _MESSAGE) -> tuple[bytes, bytes, bytes]:
        """Return the inputs of a verification that passes if it takes these strings for r G and sk G."""
        return R + self.g.keys.scalar((r + self.challenge(R, key, message) * sk) % self.n), key, message


def _signed(s: Schnorr, flag: str, reason: str, sk: int, message: bytes) -> Iterator[Case]:
    secret = s.g.keys.scalar(sk)
    key, signature = s.case("public_key", flag, reason, secret), s.case("sign", flag, reason, secret, message)
    yield from (key, signature)
    if key.output and signature.output:
        yield s.case("verify", flag, reason, signature.output, key.output, message)


def _with_small_part(s: Schnorr, sk: int, r: int, small: PlainPoint) -> Iterator[Case]:
    """A verifier that does not check the key's order accepts these, since the challenge kills the small part."""
    R = s.g.shortest(s.g.multiple(r))
    for reason, k in (("has small order", 0), ("has a part of small order", sk)):
        try:
            key = s.g.shortest(s.g.add(s.g.multiple(k), small))
        except ValueError:  # It is at infinity on an Edwards curve whose law is not complete.
            continue
        messages = (bytes([i]) for i in range(_MOST_TRIES))
        message = next((m for m in messages if s.challenge(R, key, m) % 8 == 0), _MESSAGE)
        yield s.case("verify", "WrongOrder", f"the key {reason}", *s.solved(k, r, R, key, message))


def _forgeries(s: Schnorr, stream: Stream) -> Iterator[Case]:
    sk, r = random_secret(s.g.keys, stream), random_secret(s.g.keys, stream)
    key, R, identity = (s.g.shortest(s.g.multiple(k)) for k in (sk, r, 0))
    yield s.case("verify", "Identity", "the key is the identity", *s.solved(0, r, R, identity))
    yield s.case("verify", "Identity", "R is the identity", *s.solved(sk, 0, identity, key))
    yield s.case("verify", "SpecialKey", "R is the key", *s.solved(sk, sk, key, key))
    for small in s.g.small_points()[:2]:
        yield from _with_small_part(s, sk, r, small)

    misses = list(near_misses(int.from_bytes(R), len(R), lambda value: True).items())
    for how, other in [*misses[:: 1 + len(misses) // _NEAR_MISSES], *misses[len(R) - 1 :]]:
        yield s.case("verify", "NearMiss", f"R is right {how}", *s.solved(sk, r, other.to_bytes(len(R)), key))
    opposite = s.g.shortest(s.g.multiple(-r))
    yield s.case("verify", "NearMiss", "R has the other sign", *s.solved(sk, r, opposite, key))
    for first in (0, 4, 5, 6, 7, key[0] ^ 0x80):
        other_key = bytes([first]) + key[1:]
        yield s.case("verify", "BadEncoding", f"the key's first byte is {first}", *s.solved(sk, r, R, other_key))

    signature, _, _ = s.solved(sk, r, R, key)
    yield s.case("verify", "ModifiedSignature", "another message", signature, key, _MESSAGE + b"\0")
    yield s.case(
        "verify", "ModifiedSignature", "the opposite key", signature, s.g.shortest(s.g.multiple(-sk)), _MESSAGE
    )
    yield s.case("verify", "WrongLength", "a signature and one more byte", signature + b"\0", key, _MESSAGE)
    yield s.case("verify", "WrongLength", "a key less its last byte", signature, key[:-1], _MESSAGE)
    for message in (bytes([i]) for i in range(_MOST_TRIES)):
        z = int.from_bytes(s.solved(sk, r, R, key, message)[0][len(R) :])
        if s.g.keys.fits(z + s.n):
            yield s.case("verify", "Malleability", "n is added to z", R + s.g.keys.scalar(z + s.n), key, message)
            break


def schnorr_cases(s: Schnorr, stream: Stream) -> Iterator[Case]:
    for reason, sk in bad_secrets(s.g.keys):
        yield from _signed(s, "InvalidScalar", reason, sk, _MESSAGE)
    for reason, sk in (("the secret 1", 1), ("the secret n - 1", s.n - 1)):
        yield from _signed(s, "SpecialKey", reason, sk, _MESSAGE)
    sk = random_secret(s.g.keys, stream)
    for length in (0, 1, 200):
        yield from _signed(s, "Boundary", f"a message of {length} bytes", sk, stream.take(length))
    yield from _forgeries(s, stream)
    yield from random_schnorr_cases(s, stream)


def random_schnorr_cases(s: Schnorr, stream: Stream) -> Iterator[Case]:
    for _ in range(3):
        yield from _signed(s, "Random", "a random secret and message", random_secret(s.g.keys, stream), stream.take(32))
