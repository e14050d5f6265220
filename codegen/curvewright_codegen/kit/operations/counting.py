"""The functions of kits that count points."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import CountedBytes, Object, Parameter, fixed, number, output, string
from curvewright_codegen.kit.signatures import KitOperation

from .table import OPERATIONS, add

_seed = fixed("seed", "32")

# Counting over binary fields.

_order = output("order", "CW_ORDER_BYTES")
_a2, _a6 = fixed("a2", "CW_FIELD_BYTES"), fixed("a6", "CW_FIELD_BYTES")
_COUNTING_ERRORS = E.INTERNAL, E.MEMORY, E.ROUNDING

COUNT = add(
    "count",
    [_order, _a2, _a6],
    "order is the number of points. It has been checked on a point.",
    E.RANGE,
    E.SINGULAR,
    *_COUNTING_ERRORS,
)
EARLY_ABORT = add(
    "early_abort",
    [output("verdict", "sizeof(uint8_t)"), _a2, _a6, number("bound", 32)],
    "verdict says whether the curve's order, and whether its twist's, is a multiple of 8 or of an odd prime up to the "
    "bound. A bound above CW_MAX_ABORT_BOUND is refused.",
    E.RANGE,
    E.OPTIONS,
    E.SINGULAR,
)
SEARCH = add(
    "search",
    [
        Parameter("out", Object("cw_binary_curve", "CURVE_BYTES"), "&found", is_output=True, unpacker="write_found"),
        _seed,
        Parameter("options", Object("cw_search_options"), "search_options_from({data})"),
    ],
    "out is the first candidate whose order is 2 or 4 times a prime of large embedding degree.",
    E.OPTIONS,
    *_COUNTING_ERRORS,
    E.NOT_FOUND,
)
BORCHARDT_NORM = add(
    "borchardt_norm",
    [output("norm", "CW_ORDER_BYTES"), fixed("products", "3 * CW_FIELD_BYTES")],
    "norm is that of Borchardt's mean, from the three elements e0 e1, e0 e2 and e1 e2.",
    E.MEMORY,
    E.ROUNDING,
)
_sampled_matrix = [
    Parameter("samples", Object("uint64_t")),
    number("p", 64),
    number("size", 32),
    number("d", 32),
]
DOUBLE_SAMPLES = add(
    "double_samples",
    [Parameter("doubled", Object("uint64_t"), is_output=True), *_sampled_matrix],
    "doubled is the 2d + 1 samples of g(2x + 1) g(2x), where g is the matrix that has these samples.",
    E.MEMORY,
    requires="d is from 1 to CW_MAX_DEGREE, and 5d is below p.",
    by_hand=True,
)
MULTIPLY_SAMPLES = add(
    "multiply_samples",
    [Parameter("product", Object("uint64_t"), is_output=True), *_sampled_matrix, number("x", 64), number("n", 64)],
    "product is g(x + n - 1) ... g(x + 1) g(x), where g is the matrix that has these samples.",
    E.MEMORY,
    requires="d is from 1 to CW_MAX_DEGREE, x is 0 or above d, and x + n + d is below p.",
    by_hand=True,
)
KILLS = OPERATIONS["kills"] = KitOperation(
    "kills",
    (fixed("k", "CW_ORDER_BYTES"), fixed("f_h_u_v", "24 * CW_FIELD_BYTES")),
    "The result is 1 if k times the divisor is the identity, and else 0.",
    requires="f, h, u and v each have six elements, with the constant first.",
    driven_by_hand=True,
    returns_int=True,
)

# Counting over prime fields.

_counter = Parameter("counter", Object("cw_counter"), "the_counter()", is_context=True)
_coefficients = fixed("a", "CW_FIELD_BYTES"), fixed("b", "CW_FIELD_BYTES")
_found = Parameter("out", Object("cw_prime_curve", "CURVE_BYTES"), "&found", is_output=True, unpacker="write_found")
_limits = Parameter("options", Object("cw_search_options"), "search_options_from({data})")
_CURVE_ERRORS = E.RANGE, E.SINGULAR, E.INTERNAL, E.MEMORY

COUNTER_NEW = add(
    "counter_new",
    [Parameter("counter", Object("cw_counter *"), is_context=True)],
    "*counter is new, and has no tables yet.",
    E.MEMORY,
    by_hand=True,
)
COUNTER_FREE = add("counter_free", [_counter], "Its memory is back with the system. It may be NULL.", by_hand=True)
COUNTER_COUNT = add(
    "counter_count", [_counter, _order, *_coefficients], "order is the number of points.", *_CURVE_ERRORS
)
COUNTER_ADVANCE = add(
    "counter_advance",
    [_counter, Parameter("percent", Object("uint32_t"), is_context=True), *_coefficients],
    "One more step of counting this curve is done, so that a program can show progress or stop. cw_counter_count goes "
    "on from there, and is quick once *percent is 100.",
    *_CURVE_ERRORS,
    by_hand=True,
)
COUNTER_JUDGE = add(
    "counter_judge",
    [_counter, _found, *_coefficients, _limits],
    "out is this curve, if its order is a small cofactor times a prime of large embedding degree. Most others are "
    "refused early, without a whole count.",
    E.OPTIONS,
    *_CURVE_ERRORS,
    E.NOT_FOUND,
)
COUNTER_SEARCH = add(
    "counter_search",
    [_counter, _found, _seed, _limits],
    'out is the first such curve in version 1 of the derivation "random".',
    E.OPTIONS,
    E.INTERNAL,
    E.MEMORY,
    E.NOT_FOUND,
)
COUNTER_SAVE = add(
    "counter_save",
    [_counter, Parameter("saved", CountedBytes(), is_output=True)],
    "saved holds the counter's modular polynomials, in *saved_len bytes.",
    requires="saved has room for them, or is NULL to ask for their length.",
    by_hand=True,
)
COUNTER_LOAD = add(
    "counter_load",
    [_counter, string("saved")],
    "The counter has the polynomials that were saved, beside its own.",
    E.SAVED,
    E.MEMORY,
    requires="You trust whoever saved them: a hash finds damage, but not forgery.",
    by_hand=True,
)
COUNTER_OPERATIONS = tuple(operation for name, operation in OPERATIONS.items() if name.startswith("counter_"))
