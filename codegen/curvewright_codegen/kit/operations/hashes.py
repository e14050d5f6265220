"""The functions of the hash. A test case gives the whole message to the one that finishes."""

from curvewright_codegen.kit.parameters import Object, Parameter, output, string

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
