"""The hash, its HMAC and HKDF. A test case gives a hash's whole message to the function that finishes."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import Number, Object, Parameter, fixed, output, private_output, string

from .table import add

_state = Parameter("state", Object("cw_hash"), is_context=True)
HASH_START = add("hash_start", [_state], "state has taken no bytes.", by_hand=True)
HASH_UPDATE = add(
    "hash_update",
    [_state, string("piece")],
    "state has also taken these bytes.",
    requires="It was started.",
    by_hand=True,
)
HASH_FINISH = add(
    "hash_finish",
    [output("digest", "CW_HASH_BYTES"), _state],
    "digest is the hash of all that state took, and state is zeroed.",
    by_hand=True,
)

_salt, _material, _info = string("salt", "random"), string("material", "random"), string("info")
_stretched = [output("out", "out_len"), Parameter("out_len", Number("size_t"))]
_NOT_TOO_LONG = "out_len is at most 255 CW_HMAC_BYTES, and out does not overlap info."

HMAC = add(
    "hmac",
    [private_output("mac", "CW_HMAC_BYTES"), string("key", "random"), string("message", "random")],
    "mac is the message's HMAC under the key.",
)
HKDF_EXTRACT = add(
    "hkdf_extract",
    [private_output("key", "CW_HMAC_BYTES"), _salt, _material],
    "key is uniform if the material has enough entropy. The salt may be empty.",
)
HKDF_EXPAND = add(
    "hkdf_expand",
    [*_stretched, fixed("key", "CW_HMAC_BYTES", "random"), _info],
    "out is derived from the key, for the purpose that info names.",
    E.LENGTH,
    requires=_NOT_TOO_LONG,
    by_hand=True,
)
HKDF = add(
    "hkdf",
    [*_stretched, _salt, _material, _info],
    "out is what cw_hkdf_expand gives for the key from cw_hkdf_extract.",
    E.LENGTH,
    requires=_NOT_TOO_LONG,
    by_hand=True,
)
