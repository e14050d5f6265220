"""The hashes and encodings of EdDSA [RFC8032] on any twisted Edwards curve. docs/forms.md says how they generalise."""

import hashlib
from dataclasses import replace

from curvewright.model import Curve, EddsaRules
from curvewright.reference.groups.own_forms import EdwardsGroup

from .xdh import clamped, twos_in


def eddsa_rules(curve: Curve, group: EdwardsGroup) -> EddsaRules:
    bits, small_orders = curve.field.bits, curve.cofactor
    while small_orders % curve.order == 0:
        small_orders //= curve.order
    if bits < 256:
        name, domain, prefix = "sha512", b"SigEd25519 no Ed25519 collisions", b""
    else:
        name, domain = "shake256", f"SigEd{bits}".encode()
        prefix = domain + bytes(2)  # No prehash, and an empty context.
    cleared_bits = min(twos_in(curve.cofactor), bits - 1)
    return EddsaRules(bits // 8 + 1, cleared_bits, name, prefix, small_orders, group.is_complete, domain)


def variant(rules: EddsaRules, is_prehashed: bool, context: bytes) -> EddsaRules | None:
    """Return the rules whose prefix is the RFC's dom2 or dom4, or None if the context is not allowed.

    Ed25519ctx "SHOULD NOT" have an empty context, and libraries differ on what that would mean. So it is refused.
    """
    if len(context) > 255 or not (context or is_prehashed or rules.prefix):
        return None
    return replace(rules, prefix=rules.domain + bytes([is_prehashed, len(context)]) + context)


def prehash(rules: EddsaRules, message: bytes) -> bytes:
    """Return the RFC's PH: SHA-512, or 64 bytes of SHAKE256."""
    return _digest(rules, message)[:64]


def _digest(rules: EddsaRules, data: bytes) -> bytes:
    return (
        hashlib.sha512(data).digest() if rules.hash == "sha512" else hashlib.shake_256(data).digest(2 * rules.key_bytes)
    )


def expanded(curve: Curve, rules: EddsaRules, secret: bytes) -> tuple[int, bytes]:
    """The scalar mod n, and the key for the nonces."""
    digest, size = _digest(rules, secret), rules.key_bytes
    scalar = clamped(int.from_bytes(digest[:size], "little"), curve.field.bits, rules.cleared_bits)
    return scalar % curve.order, digest[size : 2 * size]


def sealed(rules: EddsaRules, parts: bytes) -> bytes:
    """An expanded key, from its scalar, its key for the nonces and its public key."""
    return parts + _digest(rules, parts)[:16]


def prefixed_digest(rules: EddsaRules, data: bytes) -> bytes:
    return _digest(rules, rules.prefix + data)


def hashed(curve: Curve, rules: EddsaRules, data: bytes) -> int:
    """A nonce or a challenge."""
    return int.from_bytes(prefixed_digest(rules, data), "little") % curve.order


def encoded(rules: EddsaRules, point: tuple[int, int]) -> bytes:
    return (point[1] | point[0] % 2 << 8 * rules.key_bytes - 1).to_bytes(rules.key_bytes, "little")


def decoded(group: EdwardsGroup, string: bytes) -> tuple[int, int] | None:
    """None unless this is the one encoding of a point."""
    is_odd, y = divmod(int.from_bytes(string, "little"), 1 << 8 * len(string) - 1)
    point = group.with_y(y) if y < group.p else None
    if point is None or (is_odd and point[0] == 0):
        return None
    return group.negate(point) if is_odd else point
