"""Cases for EdDSA with a context or a prehash [RFC8032]."""

from collections.abc import Iterator
from copy import copy

from curvewright.model import Case
from curvewright.reference.protocols.eddsa import prehash, variant
from curvewright.support.seeds import Stream

from .eddsa import Eddsa

_KINDS = {"context": False, "prehashed": True}  # The ending of each operation, and whether it has a prehash.


def _under(e: Eddsa, kind: str, context: bytes) -> Eddsa | None:
    """Return the answers of a variant. It differs from plain EdDSA only in the prefix of its hashes."""
    rules = variant(e.rules, _KINDS[kind], context)
    if rules is None:
        return None
    changed = copy(e)
    changed.rules = rules
    return changed


def _verification(e: Eddsa, kind: str, flag: str, reason: str, *inputs: bytes) -> Case:
    signature, key, message, context = inputs
    answers = _under(e, kind, context)
    fits = kind == "context" or len(message) == 64
    verdict = answers.eddsa_verify(signature, key, message) if answers and fits else None
    return Case(f"eddsa_verify_{kind}", inputs, verdict, flag, reason)


def _signed(e: Eddsa, kind: str, flag: str, secret: bytes, message: bytes, context: bytes) -> Iterator[Case]:
    answers, reason = _under(e, kind, context), f"a context of {len(context)} bytes"
    signature = answers.eddsa_sign(secret, message) if answers else None
    yield Case(f"eddsa_sign_{kind}", (secret, message, context), signature, flag, reason)

    # For a context that is not allowed, the signature is the one that careless code would accept.
    careless = answers or _under(e, kind, context[: len(context) % 256]) or e
    key, signature = e.eddsa_public_key(secret), careless.eddsa_sign(secret, message)
    if key and signature:
        yield _verification(e, kind, flag, reason, signature, key, message, context)


def _confusions(e: Eddsa, secret: bytes, message: bytes) -> Iterator[Case]:
    """A signature of one variant or context must not pass as that of another."""
    key, context = e.eddsa_public_key(secret), b"context"
    signers = {"no variant": e} | {f"the variant {kind}": _under(e, kind, context) for kind in _KINDS}
    signers |= {f"another context, {kind}": _under(e, kind, context + b"\0") for kind in _KINDS}
    for reason, signer in signers.items():
        signature = signer.eddsa_sign(secret, message) if signer else None
        if not key or not signature:
            continue
        for kind in _KINDS:
            yield _verification(e, kind, "ModifiedSignature", f"signed with {reason}", signature, key, message, context)


def variant_cases(e: Eddsa, stream: Stream) -> Iterator[Case]:
    secret, message = stream.take(e.rules.key_bytes), stream.take(64)
    yield from _confusions(e, secret, message)
    for kind in _KINDS:
        for length in (257, 256, 0, 255, 1):
            flag = "WrongLength" if length > 255 else "Boundary"
            yield from _signed(e, kind, flag, secret, message, stream.take(length))
        yield from _signed(e, kind, "Random", stream.take(e.rules.key_bytes), stream.take(64), stream.take(8))


def prehash_cases(e: Eddsa, stream: Stream) -> Iterator[Case]:
    for length in (0, 3, 136, 300):
        message = stream.take(length)
        yield Case("eddsa_prehash_finish", (message,), prehash(e.rules, message), "Boundary", f"{length} bytes")
