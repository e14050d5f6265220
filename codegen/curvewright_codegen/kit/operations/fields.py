"""The functions of fields. Their driver also tries each with the output in the place of an input."""

from functools import partial

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import (
    ELEMENT,
    Parameter,
    fixed,
    private_output,
)

from .table import add

_r = Parameter("r", ELEMENT, is_output=True)
_a, _b = Parameter("a", ELEMENT), Parameter("b", ELEMENT)
_field = partial(add, by_hand=True)

FE_FROM_BYTES = _field("fe_from_bytes", [_r, fixed("in", "CW_FIELD_BYTES")], "r is the element that is read.", E.RANGE)
FE_TO_BYTES = _field("fe_to_bytes", [private_output("out", "CW_FIELD_BYTES"), _a], "out is the one encoding of a.")
FE_ADD = _field("fe_add", [_r, _a, _b], "r = a + b.")
FE_SUB = _field("fe_sub", [_r, _a, _b], "r = a - b.")
FE_MUL = _field("fe_mul", [_r, _a, _b], "r = a b.")
FE_SQR = _field("fe_sqr", [_r, _a], "r = a^2.")
FE_INV = _field("fe_inv", [_r, _a], "r = 1/a, or 0 if a is 0.")
FE_SQRT = _field("fe_sqrt", [_r, _a], "r is the square root of a that is named above.", E.NOT_SQUARE)
FE_SQRT_VAR = _field("fe_sqrt_var", [_r, _a], "The same as cw_fe_sqrt.", E.NOT_SQUARE, requires="a is public.")
FE_RESIDUE_TEST = _field("fe_residue_test", [_a], "Success means that a is a square, as 0 is.", E.NOT_SQUARE)
FE_FROBENIUS = _field("fe_frobenius", [_r, _a], "r = a^p, which takes c0 + c1 w to c0 - c1 w.")
