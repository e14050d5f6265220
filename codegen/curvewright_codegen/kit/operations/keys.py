"""The functions on keys and points, and ECDSA."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import CountedBytes, Number, Parameter, fixed, output, private_output, string
from curvewright_codegen.kit.signatures import KitOperation

from .table import add

_secret = fixed("secret", "CW_SCALAR_BYTES", "scalar")
_new_secret, _random = private_output("secret", "CW_SCALAR_BYTES"), string("random", "random")
_key, _sum, _shared = (
    output("point", "CW_POINT_BYTES"),
    output("out", "CW_POINT_BYTES"),
    private_output("shared", "CW_SHARED_BYTES"),
)
_point, _peer = string("point"), string("peer")

SECRET_FROM_RANDOM = add(
    "secret_from_random",
    [_new_secret, _random],
    "secret is the random bytes, read as a number, mod n. Fewer than CW_RANDOM_BYTES are refused.",
    E.RANDOM,
)
PUBLIC_KEY = add("public_key", [_key, _secret], "point = secret * G.", E.SECRET)
ECDH = add(
    "ecdh",
    [_shared, _secret, _peer],
    "shared is the shared part of secret * peer. Pass it through a key derivation function before use.",
    E.SECRET,
    E.POINT,
)
ECDH_COFACTOR = add(
    "ecdh_cofactor",
    [_shared, _secret, _peer],
    "The same as cw_ecdh, for cofactor * secret * peer [SP800-56A].",
    E.SECRET,
    E.POINT,
    E.INFINITY,
)
POINT_VALIDATE = add("point_validate", [_point], "Success means that the point has order n.", E.POINT)
POINT_ADD = add("point_add", [_sum, string("a"), string("b")], "out = a + b.", E.POINT, E.INFINITY)
POINT_MUL = add(
    "point_mul",
    [private_output("out", "CW_POINT_BYTES"), fixed("scalar", "CW_SCALAR_BYTES", "scalar"), _point],
    "out = scalar * point. The scalar may have any value.",
    E.POINT,
    E.INFINITY,
)
POINT_MUL_VAR = add(
    "point_mul_var",
    [_sum, fixed("scalar", "CW_SCALAR_BYTES"), _point, Parameter("method", Number("int"))],
    "The same as cw_point_mul, by one of the methods above.",
    E.POINT,
    E.INFINITY,
    E.OPTIONS,
    requires="The scalar is public.",
    by_hand=True,
)
POINT_COMPRESS = add(
    "point_compress", [output("out", "CW_COMPRESSED_BYTES"), _point], "out is the point, compressed.", E.POINT
)
POINT_DECOMPRESS = add("point_decompress", [_sum, _point], "out is the point, uncompressed.", E.POINT)

# ECDSA.

_signature, _new_signature = fixed("signature", "CW_SIGNATURE_BYTES"), output("signature", "CW_SIGNATURE_BYTES")
_digest, _entropy = string("digest"), string("entropy", "random")
_der = Parameter("der", CountedBytes("CW_DER_MAX_BYTES"), "{data}, &q->out_len", is_output=True)
_HASHED = "digest is a hash of the message, never the message itself."
_SIGNING_ERRORS = E.SECRET, E.DIGEST, E.NONCE

SIGN = add(
    "sign", [_new_signature, _secret, _digest], "signature signs the digest.", *_SIGNING_ERRORS, requires=_HASHED
)
SIGN_HEDGED = add(
    "sign_hedged",
    [_new_signature, _secret, _digest, _entropy],
    "The same as cw_sign, with the entropy as the additional data of [RFC6979], section 3.6.",
    *_SIGNING_ERRORS,
    requires=_HASHED,
)
VERIFY = add(
    "verify",
    [_signature, _point, _digest],
    "Success means that the signature is right for this public key and digest.",
    E.POINT,
    E.SIGNATURE,
    E.DIGEST,
    requires="You hashed the message yourself: a digest that somebody else chose proves nothing.",
)
SIGNATURE_TO_DER = add(
    "signature_to_der", [_der, _signature], "der is the signature in DER, of *der_len bytes.", E.SIGNATURE
)
SIGNATURE_FROM_DER = add(
    "signature_from_der",
    [_new_signature, string("der")],
    "signature is the one whose only encoding in DER this is.",
    E.SIGNATURE,
    E.ENCODING,
)


def _blinded(plain: KitOperation) -> KitOperation:
    return add(
        f"{plain.name}_blinded",
        [*plain.parameters, _entropy],
        f"The same as cw_{plain.name}, computed on values that the entropy makes different each time.",
        *plain.errors,
        E.RANDOM,
        requires="The entropy is fresh. Fewer than CW_RANDOM_BYTES bytes are refused.",
    )


BLINDED = {plain: _blinded(plain) for plain in (PUBLIC_KEY, ECDH, SIGN)}
