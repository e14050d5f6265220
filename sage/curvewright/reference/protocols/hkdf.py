"""HKDF [RFC5869]."""

import hashlib
import hmac


def extract(hash_name: str, salt: bytes, material: bytes) -> bytes:
    """Section 2.2. HMAC pads its key with zeros, so an empty salt is the RFC's default."""
    return hmac.digest(salt, material, hash_name)


def expand(hash_name: str, key: bytes, info: bytes, length: int) -> bytes | None:
    """Section 2.3. The result is None if the length is more than the RFC allows."""
    if length > 255 * hashlib.new(hash_name).digest_size:
        return None
    blocks = [b""]
    while sum(map(len, blocks)) < length:
        blocks.append(hmac.digest(key, blocks[-1] + info + bytes([len(blocks)]), hash_name))
    return b"".join(blocks)[:length]
