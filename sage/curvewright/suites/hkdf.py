"""Cases for HMAC and HKDF. GP has no hash, so the second opinion is that of the library cryptography."""

import hashlib
from collections.abc import Iterator

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from curvewright.model import Case
from curvewright.reference.protocols.hkdf import expand, extract
from curvewright.support.seeds import Stream

from .routes import agreed


def _derivation(hash_name: str, flag: str, reason: str, length: int, *strings: bytes) -> Iterator[Case]:
    salt, material, info = strings
    key = extract(hash_name, salt, material)
    output = expand(hash_name, key, info, length)
    if output:
        algorithm = getattr(hashes, hash_name.upper())()
        agreed("HKDF", strings, output, HKDF(algorithm, length, salt, info).derive(material))
    yield Case("hmac", (salt, material), key, flag, reason)
    yield Case("hkdf_extract", (salt, material), key, flag, reason)
    yield Case("hkdf_expand", (length.to_bytes(2), key, info), output, flag, reason)
    yield Case("hkdf", (length.to_bytes(2), salt, material, info), output, flag, reason)


def hkdf_cases(hash_name: str, stream: Stream) -> Iterator[Case]:
    size, block = hashlib.new(hash_name).digest_size, hashlib.new(hash_name).block_size
    for length in (0, 1, size, block - 1, block, block + 1, 2 * block + 3):
        for place, name in enumerate(("salt", "material", "info")):
            strings = [stream.take(length if i == place else 16) for i in range(3)]
            yield from _derivation(hash_name, "Boundary", f"the {name} has {length} bytes", size + 5, *strings)
    for length in (0, 1, size - 1, size, size + 1, 3 * size, 1000, 255 * size + 1):
        strings = [stream.take(16) for _ in range(3)]
        flag = "WrongLength" if length > 255 * size else "Boundary"
        yield from _derivation(hash_name, flag, f"the output has {length} bytes", length, *strings)
    yield from _derivation(hash_name, "Boundary", "one short block", 7, b"salt", b"material", b"info")
    yield from random_hkdf_cases(hash_name, stream)


def random_hkdf_cases(hash_name: str, stream: Stream) -> Iterator[Case]:
    yield from _derivation(hash_name, "Random", "random inputs", 42, stream.take(32), stream.take(32), stream.take(10))
