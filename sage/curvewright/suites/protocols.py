"""What each public function of a curve kit must return, from bytes to bytes. None is a refusal."""

from itertools import islice

from ..formats import x962
from ..model import Case, Curve, uncompressed
from ..reference import ecdsa
from ..reference.group import Point
from .routes import AgreedGroup

NONCE_TRIES = 1000


class Protocols:
    def __init__(self, curve: Curve, hash_name: str, scalar_bytes: int = 0) -> None:
        self.curve, self.hash_name, self.length = curve, hash_name, scalar_bytes or curve.scalar_bytes
        self.p, self.n, self.size = curve.field.size, curve.order, curve.field.bytes
        self.group = AgreedGroup(curve)

    def case(self, operation: str, flag: str, reason: str, *inputs: bytes, message: bytes | None = None) -> Case:
        return Case(operation, inputs, getattr(self, operation)(*inputs), flag, reason, message)

    def scalar(self, k: int) -> bytes:
        return k.to_bytes(self.length)

    def fits(self, k: int) -> bool:
        return 0 <= k < 256**self.length

    def encode(self, point: tuple[int, int], *, compressed: bool = False) -> bytes:
        x, y = point
        if compressed:
            return bytes([2 + y % 2]) + x.to_bytes(self.size)
        return uncompressed(self.curve.field, point)

    def _decode(self, string: bytes) -> Point:
        x, y = int.from_bytes(string[1 : 1 + self.size]), int.from_bytes(string[1 + self.size :])
        if max(x, y) >= self.p:
            return None
        if len(string) == 1 + self.size and string[0] in (2, 3):
            point = self.group.lift(x)
            point = self.group.reference.negate(point) if string[0] == 3 else point
        elif len(string) == 1 + 2 * self.size and string[0] == 4 and self.group.contains((x, y)):
            point = x, y
        else:
            return None
        return point if self.curve.cofactor == 1 or self.group.multiply(self.n, point) is None else None

    def _secret(self, string: bytes) -> int:
        """0 if it is out of range."""
        return d if (d := int.from_bytes(string)) < self.n else 0

    def _written(self, point: Point) -> bytes | None:
        return point and self.encode(point)

    def _halves(self, signature: bytes) -> tuple[int, int]:
        return divmod(int.from_bytes(signature), 1 << 8 * self.length)

    # One method for each operation.

    def secret_from_random(self, random: bytes) -> bytes | None:
        d = int.from_bytes(random) % self.n
        return self.scalar(d) if d and len(random) >= self.length + 16 else None

    def public_key(self, secret: bytes) -> bytes | None:
        return self._written(self.group.multiply(self._secret(secret), self.curve.generator))

    def ecdh(self, secret: bytes, peer: bytes, factor: int = 1) -> bytes | None:
        shared = self.group.multiply(factor * self._secret(secret), self._decode(peer))
        return shared and shared[0].to_bytes(self.size)

    def ecdh_cofactor(self, secret: bytes, peer: bytes) -> bytes | None:
        return self.ecdh(secret, peer, self.curve.cofactor)

    def point_validate(self, point: bytes) -> bytes | None:
        return self._decode(point) and b""

    def point_compress(self, string: bytes) -> bytes | None:
        point = self._decode(string)
        return point and self.encode(point, compressed=True)

    def point_decompress(self, point: bytes) -> bytes | None:
        return self._written(self._decode(point))

    def point_add(self, first: bytes, second: bytes) -> bytes | None:
        P, Q = self._decode(first), self._decode(second)
        return self._written(P and Q and self.group.add(P, Q))

    def point_mul(self, scalar: bytes, point: bytes) -> bytes | None:
        return self._written(self.group.multiply(int.from_bytes(scalar), self._decode(point)))

    def sign(self, secret: bytes, digest: bytes) -> bytes | None:
        return self.sign_hedged(secret, digest, b"")

    def sign_hedged(self, secret: bytes, digest: bytes, entropy: bytes) -> bytes | None:
        if d := self._secret(secret):
            for k in islice(ecdsa.nonces(d, digest, self.n, self.hash_name, entropy), NONCE_TRIES):
                if 0 < k < self.n and all(signature := self.group.sign(d, ecdsa.bits2int(digest, self.n), k)):
                    return b"".join(map(self.scalar, signature))
        return None

    def verify(self, signature: bytes, point: bytes, digest: bytes) -> bytes | None:
        key = self._decode(point)
        good = key and self.group.verify(key, ecdsa.bits2int(digest, self.n), *self._halves(signature))
        return b"" if good else None

    def signature_to_der(self, signature: bytes) -> bytes | None:
        halves = self._halves(signature)
        return x962.signature_der(*halves) if all(0 < half < self.n for half in halves) else None

    def signature_from_der(self, der: bytes) -> bytes | None:
        halves = x962.read_signature(der)
        return b"".join(map(self.scalar, halves)) if halves and all(0 < half < self.n for half in halves) else None
