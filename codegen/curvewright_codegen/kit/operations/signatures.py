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
