"""The functions of kits that make curves at run time."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import Number, Object, Parameter, fixed, number, output, private_output, string
from curvewright_codegen.kit.signatures import KitOperation

from .keys import ECDH, PUBLIC_KEY, SECRET_FROM_RANDOM
from .table import OPERATIONS, add

_secret, _peer = fixed("secret", "CW_SCALAR_BYTES", "scalar"), string("peer")
_params = Parameter("params", Object("cw_params"), "params_from({data})")
_new_params = Parameter(
    "out", Object("cw_params", "PARAMS_BYTES"), "new_params()", is_output=True, unpacker="write_params"
)
_options = Parameter("options", Object("cw_options"), "options_from({data})")
_seed, _new_seed, _nonce = fixed("seed", "32"), output("seed", "32"), fixed("nonce", "32")
_role, _session = Parameter("role", Number("int"), "{data}[0]"), string("session")


def _on_params(plain: KitOperation) -> KitOperation:
    return add(
        f"params_{plain.name}",
        [plain.parameters[0], _params, *plain.inputs],
        plain.ensures,
        *plain.errors,
        E.PARAMS,
        requires="This kit made the parameters, or you trust them.",
    )


PARAMS_SECRET_FROM_RANDOM, PARAMS_PUBLIC_KEY, PARAMS_ECDH = map(_on_params, (SECRET_FROM_RANDOM, PUBLIC_KEY, ECDH))
CM = add(
    "cm",
    [_new_params, number("abs_discriminant", 32), _seed, _options],
    'out is the curve of version 1 of the derivation "cm", or with CW_PAPER_SEARCH of "cm-paper".',
    E.OPTIONS,
    E.INTERNAL,
    E.DISCRIMINANT,
    E.IMPOSSIBLE,
    E.MEMORY,
    requires="The seed is public.",
)
FAR_COEFFICIENTS = add(
    "far_coefficients",
    [
        output("slice", "degree * CW_FIELD_BYTES"),
        fixed("p", "CW_FIELD_BYTES"),
        fixed("Q", "degree * CW_FIELD_BYTES"),
        number("degree", 32),
    ],
    "slice is the coefficients of the series 1/(1 + x Q) over GF(p) that end with number (p - 1)/2.",
    E.MEMORY,
    requires="p is a prime of CW_BITS bits, the coefficients are below it, and the degree is from 1 to CW_MAX_DEGREE.",
    by_hand=True,
)
EPHEMERAL = add(
    "ephemeral",
    [_new_params, _seed, _options],
    'out is the curve of version 1 of the derivation "ephemeral".',
    E.OPTIONS,
    E.INTERNAL,
    requires="The seed is public.",
)
COMMIT = add(
    "commit", [output("commitment", "32"), _role, _nonce, _session], "commitment binds us to the nonce.", E.OPTIONS
)
COMBINE = add(
    "combine",
    [_new_seed, _role, _nonce, fixed("peer_commitment", "32"), fixed("peer_nonce", "32"), _session],
    "seed depends on both nonces, and is the same for both parties.",
    E.OPTIONS,
    E.REVEAL,
    E.REFLECTED,
)
BEACON_SEED = OPERATIONS["beacon_seed"] = KitOperation(
    "beacon_seed",
    (_new_seed, string("beacon"), string("initiator"), string("responder"), number("time", 64)),
    "seed depends on a public beacon's value, the parties' identities and the time. The result is always 0.",
    returns_int=True,
)
SESSION_KEY = add(
    "session_key",
    [private_output("key", "32"), _role, _params, _seed, _secret, fixed("own", "CW_POINT_BYTES"), _peer],
    "key comes from ECDH by HKDF [RFC5869], bound to the seed, the curve and both public keys.",
    *PARAMS_ECDH.errors,
    E.OPTIONS,
    E.REFLECTED,
    requires="own is our public key. A peer that is compressed is refused.",
)
