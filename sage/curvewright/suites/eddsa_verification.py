"""Cases for EdDSA's verification [RFC8032].

The signer may hash any bytes as R and as the key. So a signature can pass S G = R + k A under the reading of a
faulty verifier, and fail one check alone.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from curvewright.model import Case
from curvewright.reference.protocols.eddsa import decoded, prefixed_digest
from curvewright.support.errors import NegativeAnswer
from curvewright.support.seeds import Stream

from .comparisons import near_bound, near_misses
from .eddsa import IDENTITY, MESSAGE_LENGTHS, Eddsa, Point, search

_NEAR_BITS = 13  # A search for an S that agrees with 0 or n in so many bits takes some thousand hashes.
_CHALLENGES = 256


def _verification(e: Eddsa, signature: bytes, key: bytes, message: bytes, flag: str, reason: str) -> Case:
    """Where small orders are involved, the RFC allows other verdicts than ours."""
    output, is_open = e.eddsa_verify(signature, key, message), flag in ("SmallOrder", "MixedOrder")
    return Case("eddsa_verify", (signature, key, message), output, flag, reason, acceptable=b"" if is_open else None)


@dataclass(frozen=True)
class _Signer:
    """This signer takes S = nonce + k scalar, whether or not R and the key are those of the nonce and the scalar."""

    e: Eddsa
    scalar: int
    nonce: int
    R: bytes
    key: bytes
    message: bytes

    @property
    def challenge(self) -> int:
        return self.e.hashed(self.R + self.key + self.message)

    @property
    def digest(self) -> bytes:
        """The hash of which the challenge k is the residue."""
        return prefixed_digest(self.e.rules, self.R + self.key + self.message)

    @property
    def S(self) -> int:
        return (self.nonce + self.challenge * self.scalar) % self.e.n

    @property
    def signature(self) -> bytes:
        return self.R + self.e.number(self.S)

    def case(self, flag: str, reason: str, *, signature: bytes | None = None, key: bytes | None = None) -> Case:
        """A ``signature`` or a ``key`` takes the place of the one that was made or hashed."""
        signature = self.signature if signature is None else signature
        return _verification(self.e, signature, self.key if key is None else key, self.message, flag, reason)

    def with_S(self, S: int, flag: str, reason: str) -> Iterator[Case]:
        if S != self.S and 256 ** len(self.R) > S:
            yield self.case(flag, reason, signature=self.R + self.e.number(S))

    def where(self, is_wanted: "Callable[[_Signer], bool]", tries: int = 4096) -> "list[_Signer]":
        """Search for a message. Each try costs one hash."""
        found = search(self.message, 8, lambda message: is_wanted(replace(self, message=message)), tries)
        return [replace(self, message=message) for message in found]


def _signer(e: Eddsa, scalar: int, nonce: int, message: bytes) -> _Signer:
    scalar, nonce = scalar % e.n, nonce % e.n
    return _Signer(e, scalar, nonce, e.encoded(e.combination(nonce)), e.encoded(e.combination(scalar)), message)


def _random_signer(e: Eddsa, stream: Stream, length: int = 20) -> _Signer:
    return _signer(e, 1 + stream.below(e.n - 1), 1 + stream.below(e.n - 1), stream.take(length))


def _flipped(string: bytes, bit: int) -> bytes:
    return (int.from_bytes(string, "little") ^ (1 << bit)).to_bytes(len(string), "little")


def _changed(signer: _Signer) -> Iterator[Case]:
    """Nothing is signed again."""
    e, size, flag = signer.e, len(signer.key), "ModifiedSignature"
    for bit in sorted({0, 1, 4 * size, e.curve.field.bits - 1, 8 * size - 2, 8 * size - 1}):
        yield signer.case(flag, f"bit {bit} of R is changed", signature=_flipped(signer.signature, bit))
        yield signer.case(flag, f"bit {bit} of the key is changed", key=_flipped(signer.key, bit))
        yield signer.case(flag, f"bit {bit} of S is changed", signature=_flipped(signer.signature, 8 * size + bit))
    message = signer.message
    for other in (message + b"\0", message[:-1], b"", _flipped(message, 0), _flipped(message, 8 * len(message) - 1)):
        yield _verification(e, signer.signature, signer.key, other, flag, "the message is changed")
    for name, R in {"zeros": bytes(size), "the identity": e.encoded(IDENTITY), "ones": b"\xff" * size}.items():
        for S in (0, 1, e.n):
            yield signer.case(flag, f"R is {name} and S is {'n' if S > 1 else S}", signature=R + e.number(S))


def _range_of_S(signer: _Signer) -> Iterator[Case]:
    e, n, S, flag = signer.e, signer.e.n, signer.S, "Malleability"
    width = 8 * len(signer.R)
    others = {"S + n": S + n, "S + 2n": S + 2 * n, "the largest S + kn": S + ((1 << width) - 1 - S) // n * n}
    others |= {"n": n, "0": 0, "n - S": n - S}
    others |= {f"S + 2^{bit}": S + (1 << bit) for bit in range(n.bit_length(), width)}
    for name, value in others.items():
        yield from signer.with_S(value, flag, f"S is replaced by {name}")

    # A comparison of the top bits alone is fooled where S or S + n agrees with n in them.
    margin, tries = n >> _NEAR_BITS, min(n, 8 << _NEAR_BITS)
    for small in signer.where(lambda other: margin >= other.S, tries):
        yield small.case("LeadingZeros", f"S is at most n/2^{_NEAR_BITS}")
        yield from small.with_S(small.S + n, flag, f"S + n exceeds n by at most n/2^{_NEAR_BITS}")
    for large in signer.where(lambda other: n - other.S <= margin + 1, tries):
        yield large.case("Boundary", f"S falls short of n by about n/2^{_NEAR_BITS} or less")

    # Under the identity as a key, S can be chosen, since S G = R passes.
    for reason, value in [("is n", n), ("is n + 1", n + 1), *near_bound(n, width // 8)]:
        if value >= n:
            yield from _signer(e, 0, value, signer.message).with_S(
                value, flag, f"the key is the identity, and S {reason}"
            )
    for name, value in {"0": 0, "n - 1": n - 1}.items():
        yield _signer(e, 0, value, signer.message).case("SmallOrder", f"the key is the identity, and S is {name}")


def _near_misses(signer: _Signer) -> Iterator[Case]:
    """The verifier finds the signer's nonce times G, and R is almost that. Where it can be, R is a point too."""
    e, p = signer.e, signer.e.group.p

    def is_point(value: int) -> bool:
        return decoded(e.group, e.number(value)) is not None

    for reason, value in near_misses(int.from_bytes(signer.R, "little"), len(signer.R), is_point).items():
        yield replace(signer, R=e.number(value)).case("NearMiss", f"R is the right point {reason}")
    x, y = e.combination(signer.nonce)
    for name, point in {"-x": (-x % p, y), "-y": (x, -y % p)}.items():
        yield replace(signer, R=e.encoded(point)).case("NearMiss", f"R is the right point but for {name}")

    # Other verifiers compare S G with R + k A, or S G - R with k A, and may look at one coordinate.
    yield replace(signer, scalar=-signer.scalar).case("NearMiss", "S G - R is the negative of k A")
    opposite = replace(signer, scalar=-signer.scalar, nonce=-signer.nonce, R=e.encoded((-x % p, -y % p)))
    yield opposite.case("NearMiss", "S G is R + k A but for -y")

    # A comparison of C strings ends at a zero byte.
    for nonce in islice((k for k in range(2, min(e.n, 256)) if 0 in e.unconfirmed_key(k)[1:-2]), 1):
        with_zero = _signer(e, signer.scalar, nonce, signer.message)
        for bit, side in ((0, "before"), (8 * len(signer.R) - 1, "after")):
            reason = f"R is the right point but for a bit {side} a zero byte"
            yield replace(with_zero, R=_flipped(with_zero.R, bit)).case("NearMiss", reason)


def _related_points(signer: _Signer) -> Iterator[Case]:
    """Formulas that are not complete fail when they add a point to itself or to its negative."""
    e, scalar, nonce, message = signer.e, signer.scalar, signer.nonce, signer.message
    for name, multiple in {"G": 1, "-G": -1, "2G": 2, "-2G": -2}.items():
        if multiple % e.n:
            yield _signer(e, multiple, nonce, message).case("SpecialKey", f"the key is {name}")
    for name, multiple in {"G": 1, "-G": -1, "the key": scalar, "the key's negative": -scalar}.items():
        yield _signer(e, scalar, multiple, message).case("SpecialKey", f"R is {name}")


def _scalar_of_short_point(e: Eddsa) -> list[int]:
    return list(islice((k for k in range(2, min(e.n, 4096)) if e.unconfirmed_key(k)[-1] == 0), 1))


def _zero_bytes(signer: _Signer) -> Iterator[Case]:
    """Code that passes bytes through a number loses a zero byte at an end."""
    e = signer.e
    for k in _scalar_of_short_point(e):
        yield _signer(e, k, signer.nonce, signer.message).case("LeadingZeros", "the key ends in a zero byte")
        yield _signer(e, signer.scalar, k, signer.message).case("LeadingZeros", "R ends in a zero byte")
    for found in signer.where(lambda other: other.digest[0] == 0):
        yield found.case("LeadingZeros", "the hash for k starts with a zero byte")
    for found in signer.where(lambda other: other.digest[-1] == 0):
        yield found.case("LeadingZeros", "the hash for k ends in a zero byte")
    for found in signer.where(lambda other: other.signature[-1] == 0):
        R, S = found.R, e.number(found.S)
        strings = {
            "a zero byte after S": R + S + b"\0",
            "two bytes after S": R + S + b"\1\2",
            "a zero byte after R and after S": R + b"\0" + S + b"\0",
            "a zero byte before R": b"\0" + R + S,
            "the message after S": R + S + found.message,
            "S lacks its last byte, which is 0": R + S[:-1],
            "no S": R,
            "no bytes": b"",
        }
        yield from (found.case("WrongLength", reason, signature=string) for reason, string in strings.items())


def _small_orders(signer: _Signer, stream: Stream) -> Iterator[Case]:
    """Each signature meets RFC 8032's equation with the cofactor, but for the last."""
    e, torsion = signer.e, signer.e.torsion()
    yield replace(signer, nonce=0, R=e.encoded(IDENTITY)).case("SmallOrder", "R is the identity")
    for T in (IDENTITY, *torsion):
        for found in _cleared(replace(signer, scalar=0, key=e.encoded(T))):
            yield found.case("SmallOrder", "the key has small order")
    for T in torsion:
        with suppress(NegativeAnswer):
            R, key = (e.encoded(e.combination(k, 1, T)) for k in (signer.nonce, signer.scalar))
            yield replace(signer, R=R).case("MixedOrder", "R has a part of small order")
            mixed = replace(signer, key=key)
            for found in (*_cleared(mixed), replace(mixed, message=stream.take(8))):
                yield found.case("MixedOrder", "the key has a part of small order")
    for T in (IDENTITY, *torsion[:1]):
        wrong = replace(signer, scalar=0, nonce=signer.nonce + 1, key=e.encoded(T))
        yield wrong.case("ModifiedSignature", "the key has small order, and S is wrong even so")


def _cleared(signer: _Signer) -> list[_Signer]:
    """Return a signer whose k clears every small order, so that the equation holds without the cofactor too."""
    return signer.where(lambda other: other.challenge % signer.e.rules.small_orders == 0, 256) or [signer]


def _other_encodings(e: Eddsa, point: Point) -> dict[str, bytes]:
    """Return the strings that are not the point's encoding, and that a careless reader takes for it."""
    (x, y), p = point, e.group.p
    sign_bit = 1 << (8 * e.rules.key_bytes - 1)
    sign = (x % 2) * sign_bit
    found = {"p added to y": sign + y + p} if y + p < sign_bit else {}
    if x == 0:
        found |= {f"{name}, and x = 0 with its sign bit set": value + sign_bit for name, value in found.items()}
        found["x = 0 with its sign bit set"] = y + sign_bit
    for bit in range(e.curve.field.bits, 8 * e.rules.key_bytes - 1) if x else ():
        found[f"the unused bit {bit} set"] = sign + y + (1 << bit)
    return {name: e.number(value) for name, value in found.items()}


def _loose_encodings(signer: _Signer) -> Iterator[Case]:
    """Some verifiers hash the bytes that they were given, and others encode the points again."""
    e, sign_bit = signer.e, 1 << (8 * len(signer.R) - 1)
    slack = sign_bit - e.group.p
    if 256 * slack > e.group.p:  # Then a few tries find points whose y has room for p.
        multiples = ((k, int.from_bytes(e.unconfirmed_key(k), "little")) for k in range(2, min(e.n, 4096)))
        roomy = list(islice((k for k, value in multiples if value % sign_bit < slack), 2))
        signer = _signer(e, roomy[0], roomy[-1], signer.message) if roomy else signer
    for name, R in _other_encodings(e, e.combination(signer.nonce)).items():
        yield replace(signer, R=R).case("NonCanonical", f"R has {name}")
        yield signer.case("NonCanonical", f"R has {name}, after signing", signature=R + e.number(signer.S))
    for name, key in _other_encodings(e, e.combination(signer.scalar)).items():
        yield replace(signer, key=key).case("NonCanonical", f"the key has {name}")
        yield signer.case("NonCanonical", f"the key has {name}, after signing", key=key)

    # Where p is just below a power of 2, only points of small order have a second encoding and a known logarithm.
    at_identity = replace(signer, nonce=0, R=e.encoded(IDENTITY))
    for name, R in _other_encodings(e, IDENTITY).items():
        yield replace(at_identity, R=R).case("Zip215", f"R is the identity, with {name}")
        signature = R + e.number(at_identity.S)
        yield signer.case("NonCanonical", f"R is the identity, with {name}, after signing", signature=signature)
    for T in (IDENTITY, *(T for T in e.torsion() if 0 in T)):
        for name, string in _other_encodings(e, T).items():
            if "unused" not in name:
                for found in _cleared(replace(signer, scalar=0, key=string)):
                    yield found.case("Zip215", f"the key has small order, with {name}")
                yield replace(signer, nonce=0, R=string).case("Zip215", f"R has small order, with {name}")
                yield from _cancelled_by_the_key(signer, T, string, f"R has small order, with {name}")


def _cancelled_by_the_key(signer: _Signer, T: Point, R: bytes, reason: str) -> Iterator[Case]:
    """R stands for T, whose order divides 4. If T is a part of the key and k = -1 mod 4, then R + k A has no such part.

    So the equation holds without the cofactor, and only the test of R's encoding refuses the signature.
    """
    if T == IDENTITY:
        return
    with suppress(NegativeAnswer):
        mixed = replace(signer, nonce=0, R=R, key=signer.e.encoded(signer.e.combination(signer.scalar, 1, T)))
        for found in mixed.where(lambda other: other.challenge % 4 == 3, 256):
            yield found.case("Zip215", f"{reason}, and a part of the key cancels it")


def _no_points(signer: _Signer) -> Iterator[Case]:
    """A reader whose error is lost may leave the identity."""
    e = signer.e
    for y in islice((y for y in range(e.group.p) if e.group.with_y(y) is None), 2):
        string, flag = e.number(y), "InvalidPoint"
        yield replace(signer, key=string).case(flag, "no point has the key's y")
        yield replace(signer, scalar=0, key=string).case(flag, "no point has the key's y, and the identity would do")
        yield replace(signer, nonce=0, R=string).case(flag, "no point has R's y, and the identity would do")
        yield signer.case(
            flag, "no point has the key's y, and R and S are 0", signature=bytes(2 * len(string)), key=string
        )


def _many_challenges(signer: _Signer) -> Iterator[Case]:
    """A verifier that recodes or shortens k may err on one k in a hundred.

    The signer's key and R are already confirmed, so each of these signatures is valid as it is made.
    """
    for number in range(_CHALLENGES):
        other = replace(signer, message=number.to_bytes(2))
        yield Case("eddsa_verify", (other.signature, other.key, other.message), b"", "Random", "one of many k")


def key_length_cases(e: Eddsa, stream: Stream) -> Iterator[Case]:
    """Wycheproof's files have no room for these keys. The verifier may hash a key as it was given, or as it read it."""
    for k in _scalar_of_short_point(e):
        signer = _signer(e, k, 1 + stream.below(e.n - 1), stream.take(8))
        keys = {"a zero byte too many": signer.key + b"\0", "its last byte, a 0, left off": signer.key[:-1]}
        for reason, key in keys.items():
            yield replace(signer, key=key).case("WrongLength", f"the key has {reason}")
            yield signer.case("WrongLength", f"the key has {reason}, after signing", key=key)
        yield replace(signer, scalar=0, key=b"").case("WrongLength", "the key has no bytes")


def random_eddsa_cases(e: Eddsa, stream: Stream, count: int = 6) -> Iterator[Case]:
    for _ in range(count):
        yield _random_signer(e, stream, 1 + stream.below(100)).case("Random", "a random message")


def eddsa_cases(e: Eddsa, stream: Stream) -> Iterator[Case]:
    for length in MESSAGE_LENGTHS:
        yield _random_signer(e, stream, length).case("Random", f"a message of {length} bytes")
    signer = _random_signer(e, stream)
    yield from _changed(replace(signer, message=b"\0" + stream.take(299)))
    yield from _range_of_S(signer)
    yield from _near_misses(signer)
    yield from _related_points(signer)
    yield from _zero_bytes(signer)
    yield from _small_orders(signer, stream)
    yield from _loose_encodings(signer)
    yield from _no_points(signer)
    yield from _many_challenges(signer)
