"""Signatures beside ECDSA and EdDSA. Their secrets are those of cw_public_key."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import fixed, output, string

from .table import add

_secret = fixed("secret", "CW_SCALAR_BYTES", "scalar")
_message = string("message")
_READ_TWICE = "The message does not change during the call, which reads it twice."
_VERIFIES = "Success means that the signature is right for this public key and message."

SCHNORR_PUBLIC_KEY = add(
    "schnorr_public_key", [output("public_key", "CW_SCHNORR_KEY_BYTES"), _secret], "public_key = secret * G.", E.SECRET
)
SCHNORR_SIGN = add(
    "schnorr_sign",
    [output("signature", "CW_SCHNORR_SIGNATURE_BYTES"), _secret, _message],
    "signature signs the message.",
    E.SECRET,
    E.FAULT,
    requires=_READ_TWICE,
)
SCHNORR_VERIFY = add(
    "schnorr_verify",
    [fixed("signature", "CW_SCHNORR_SIGNATURE_BYTES"), fixed("public_key", "CW_SCHNORR_KEY_BYTES"), _message],
    _VERIFIES,
    E.POINT,
    E.SIGNATURE,
)

_digest = string("digest")

SIGN_RECOVERABLE = add(
    "sign_recoverable",
    [output("signature", "CW_RECOVERABLE_BYTES"), _secret, _digest],
    "signature signs the digest. It is that of cw_sign, with n - s in place of a high s, and with the recovery id.",
    E.SECRET,
    E.DIGEST,
    E.NONCE,
    requires="digest is a hash of the message, never the message itself.",
)
RECOVER = add(
    "recover",
    [output("point", "CW_POINT_BYTES"), fixed("signature", "CW_RECOVERABLE_BYTES"), _digest],
    "point is the public key under which the signature is right. Almost any signature gives some key, so you must "
    "compare it with one that you trust.",
    E.SIGNATURE,
    E.DIGEST,
    requires="You hashed the message yourself: a digest that somebody else chose proves nothing.",
)

BIP340_PUBLIC_KEY = add(
    "bip340_public_key",
    [output("public_key", "CW_BIP340_KEY_BYTES"), _secret],
    "public_key is the x of secret * G.",
    E.SECRET,
)
BIP340_SIGN = add(
    "bip340_sign",
    [
        output("signature", "CW_BIP340_SIGNATURE_BYTES"),
        _secret,
        _message,
        fixed("auxiliary", "CW_BIP340_KEY_BYTES", "random"),
    ],
    "signature signs the message. Fresh random bytes are the best auxiliary ones, but a counter or zeros are safe.",
    E.SECRET,
    E.FAULT,
    requires=_READ_TWICE,
)
BIP340_VERIFY = add(
    "bip340_verify",
    [fixed("signature", "CW_BIP340_SIGNATURE_BYTES"), fixed("public_key", "CW_BIP340_KEY_BYTES"), _message],
    _VERIFIES,
    E.POINT,
    E.SIGNATURE,
)
