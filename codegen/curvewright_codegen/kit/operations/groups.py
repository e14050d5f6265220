"""The scalars and the elements of a curve's group. A test gives and takes them in their encodings."""

from functools import partial

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import (
    GROUP_ELEMENT,
    SCALAR,
    Number,
    Object,
    Objects,
    Parameter,
    Workspace,
    fixed,
    private_output,
    string,
)
from curvewright_codegen.kit.signatures import KitOperation

from .table import OPERATIONS, add

_add = partial(add, by_hand=True)


def _operands(kind: Object, *names: str) -> list[Parameter]:
    return [Parameter(name, kind, secret="operand") for name in names]


def _comparison(name: str, operands: list[Parameter], condition: str) -> KitOperation:
    ensures = f"The result is 1 if {condition}, and else 0."
    OPERATIONS[name] = KitOperation(name, tuple(operands), ensures, driven_by_hand=True, returns_int=True)
    return OPERATIONS[name]


_r = Parameter("r", SCALAR, is_output=True)
_a, _b, _k = _operands(SCALAR, "a", "b", "k")

SCALAR_OPERATIONS = (
    _add(
        "scalar_from_bytes", [_r, fixed("in", "CW_SCALAR_BYTES", "operand")], "r is the number that is read.", E.SCALAR
    ),
    _add("scalar_reduce", [_r, string("in", "random")], "r is the number, of any length, mod n."),
    _add("scalar_to_bytes", [private_output("out", "CW_SCALAR_BYTES"), _a], "out is a, in [0, n)."),
    _add("scalar_add", [_r, _a, _b], "r = a + b."),
    _add("scalar_sub", [_r, _a, _b], "r = a - b."),
    _add("scalar_mul", [_r, _a, _b], "r = a b."),
    _add("scalar_neg", [_r, _a], "r = -a."),
    _add("scalar_inv", [_r, _a], "r = 1/a, or 0 if a is 0."),
    _comparison("scalar_equal", [_a, _b], "a = b"),
    _comparison("scalar_is_zero", [_a], "a = 0"),
)

_r = Parameter("r", GROUP_ELEMENT, is_output=True)
_a, _b = _operands(GROUP_ELEMENT, "a", "b")

ELEMENT_FROM_BYTES = _add(
    "element_from_bytes",
    [_r, string("in", "operand")],
    "r is the element that is read. It may be the identity, which most protocols must refuse from a peer.",
    E.POINT,
)
# Each way to write an element, by the name of the encoding.
ELEMENT_WRITERS = {
    "bytes": _add("element_to_bytes", [private_output("out", "CW_ELEMENT_BYTES"), _a], "out is the one encoding of a."),
    "compressed": _add(
        "element_to_compressed", [private_output("out", "CW_ELEMENT_COMPRESSED_BYTES"), _a], "out is a, compressed."
    ),
    "uncompressed": _add(
        "element_to_uncompressed",
        [private_output("out", "CW_ELEMENT_UNCOMPRESSED_BYTES"), _a],
        "out is a, uncompressed.",
    ),
}
ELEMENT_SUMS = (
    _add("element_add", [_r, _a, _b], "r = a + b."),
    _add("element_sub", [_r, _a, _b], "r = a - b."),
    _add("element_neg", [_r, _a], "r = -a."),
    _comparison("element_equal", [_a, _b], "a = b"),
    _comparison("element_is_identity", [_a], "a is the identity"),
)
ELEMENT_MUL = _add("element_mul", [_r, _k, _a], "r = k a.")
ELEMENT_MUL_GENERATOR = _add("element_mul_generator", [_r, _k], "r = k G.")
ELEMENT_SUM_VAR = _add(
    "element_sum_var",
    [
        _r,
        Parameter("k", Objects(SCALAR.c_type, "count")),
        Parameter("a", Objects(GROUP_ELEMENT.c_type, "count")),
        Parameter("count", Number("size_t"), is_context=True),
        Parameter("workspace", Workspace(), is_context=True),
    ],
    "r is the sum of the products k[i] a[i], for each i below the count.",
    E.MEMORY,
    requires="All are public. The workspace has at least CW_SUM_WORKSPACE_BYTES(1) bytes, of any alignment.",
)

_hashed = [_r, string("message", "random"), string("tag")]
_TAGGED = "The tag names your protocol and its version, and is not empty ([RFC9380], section 3.1)."
HASH_TO_CURVE = _add(
    "hash_to_curve", _hashed, "r is the message's hash, and looks uniform.", E.LENGTH, requires=_TAGGED
)
ENCODE_TO_CURVE = _add(
    "encode_to_curve",
    _hashed,
    "r is the message's encoding. It is quicker to make than the hash, and does not look uniform.",
    E.LENGTH,
    requires=_TAGGED,
)
