"""ECDSA as in [SEC1], section 4.1, with the nonces of [RFC6979]."""

import hashlib
import hmac
from collections.abc import Iterator

from curvewright.model import Curve
from curvewright.reference.groups.elliptic import Group, Point
from curvewright.reference.groups.tabulated import TabulatedGroup

HASHES = ("sha1", "sha224", "sha256", "sha384", "sha512")


def default_hash(n: int) -> str:
    """The shortest SHA-2 that is as long as the order, or else the longest."""
    return next((name for name in HASHES[1:] if 8 * hashlib.new(name).digest_size >= n.bit_length()), "sha512")


def bits2int(string: bytes, n: int) -> int:
    return int.from_bytes(string) >> max(0, 8 * len(string) - n.bit_length())


def nonces(d: int, digest: bytes, n: int, hash_name: str, additional: bytes = b"") -> Iterator[int]:
    """The candidates of section 3.2, in order. The caller skips those outside [1, n - 1]."""

    def mac(key: bytes, message: bytes) -> bytes:
        return hmac.digest(key, message, hash_name)

    rlen, hlen = (n.bit_length() + 7) // 8, hashlib.new(hash_name).digest_size
    material = d.to_bytes(rlen) + (bits2int(digest, n) % n).to_bytes(rlen) + additional
    V, K = b"\1" * hlen, b"\0" * hlen
    for separator in (b"\0", b"\1"):
        K = mac(K, V + separator + material)
        V = mac(K, V)
    while True:
        T = b""
        while len(T) < rlen:
            V = mac(K, V)
            T += V
        yield bits2int(T, n)
        K = mac(K, V + b"\0")
        V = mac(K, V)


def sign(group: Group | TabulatedGroup, curve: Curve, d: int, e: int, k: int) -> tuple[int, int]:
    """(r, s) for a nonce in [1, n - 1]. If either is 0, the nonce must be discarded."""
    n, point = curve.order, group.multiply(k, curve.generator)
    assert point
    r = point[0] % n
    return r, (e + r * d) * pow(k, -1, n) % n


def verify(group: Group | TabulatedGroup, curve: Curve, key: tuple[int, int], e: int, r: int, s: int) -> bool:
    n = curve.order
    if not (0 < r < n and 0 < s < n):
        return False
    w = pow(s, -1, n)
    point = group.add(group.multiply(e * w % n, curve.generator), group.multiply(r * w % n, key))
    return point is not None and point[0] % n == r


def recoverable(group: Group, curve: Curve, R: tuple[int, int], r: int, s: int) -> tuple[int, int, int]:
    """Return r, a low s and the recovery id, from a signature and its nonce's point R."""
    is_high = 2 * s > curve.order
    recovery_id = 2 * (R[0] // curve.order) + (group.parity(R) ^ is_high)
    return r, curve.order - s if is_high else s, recovery_id


def recover(group: Group, curve: Curve, e: int, r: int, s: int, recovery_id: int) -> Point:
    """Return the key for which a signature is right, by section 4.1.6 of [SEC1]; or None if there is none."""
    n = curve.order
    j, parity = divmod(recovery_id, 2)
    if not (0 < r < n and 0 < s < n and r + j * n < curve.field.size):
        return None
    R = group.lift(r + j * n)
    if R is None or group.multiply(n, R) is not None:
        return None
    R = group.negate(R) if parity else R
    over_r = pow(r, -1, n)
    return group.add(group.multiply(s * over_r % n, R), group.multiply(-e * over_r % n, curve.generator))
