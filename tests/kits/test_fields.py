import random
from itertools import product

import pytest

from building import BACK_ENDS, SANITIZED, Kit, compile_program, options_for, shell, write_files
from curvewright import PrimeField, load_curve
from curvewright.support.sagemath import pari
from curvewright_codegen.kit.printing import Edition
from curvewright_codegen.makers.ephemeral.component import ephemeral_kit
from curvewright_codegen.makers.search.component import Search


def prime_of(bits, shape):
    rng = random.Random(f"{bits} {shape}")
    if shape == "top":
        return int(pari.precprime(2**bits))
    if shape == "bottom":
        return int(pari.nextprime(2 ** (bits - 1) + 1))
    step, residue = {"random": (2, 1), "friendly": (2**64, -1), "two-adic": (2 ** (bits // 2), 1)}[shape]
    while not pari.ispseudoprime(p := rng.randrange(2 ** (bits - 1) + step, 2**bits) // step * step + residue):
        pass
    return p


def operands(p, rng):
    """Limbs of 0, 1 and all ones, plain and in both Montgomery forms."""
    for _ in range(120):
        width = rng.choice([32, 64])
        limbs = -(-p.bit_length() // width)
        value = sum(
            rng.choice([0, 1, 2**width - 1, 2**width - 1, rng.getrandbits(width)]) << width * i for i in range(limbs)
        )
        yield value % p * pow(2, rng.choice([0, -width * limbs]), p) % p


def expected_answers(p, pairs, roots):
    size, table = (p.bit_length() + 7) // 8, {}

    def put(name, result, *values):
        table[name, *(v.to_bytes(size) for v in values)] = None if result is None else (result % p).to_bytes(size)

    for a, b in pairs:
        for name, result in (("fe_add", a + b), ("fe_sub", a - b), ("fe_mul", a * b)):
            put(name, result, a, b)
        put("fe_sqr", a * a, a)
        put("fe_inv", a and pow(a, -1, p), a)
    for a in roots:
        put("fe_sqrt", -a if a % 2 else a, a * a % p)
        if pow(a, p // 2, p) == p - 1:
            put("fe_sqrt", None, a)
    put("fe_decode", None, p)
    return table


def assert_field_is_right(folder, p, back_end, flags=SANITIZED):
    rng = random.Random(p)
    edges = [0, 1, p - 1, p - 2, p // 2]
    pairs = [*product(edges, edges), *zip(operands(p, rng), operands(p, rng), strict=True)]
    roots = [0, 1, *(rng.randrange(p) for _ in range(6))]
    Kit(folder, PrimeField(p), back_end, flags).assert_answers(expected_answers(p, pairs, roots))


SOLINAS = {
    "P-192": 2**192 - 2**64 - 1,
    "P-224": 2**224 - 2**96 + 1,
    "P-256": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "P-384": 2**384 - 2**128 - 2**96 + 2**32 - 1,
    "2^448 - 2^224 - 1": 2**448 - 2**224 - 1,
    "2^64 - 2^32 + 1": 2**64 - 2**32 + 1,
}
SIZES = [
    (31, "top"),
    (32, "top"),
    (33, "bottom"),
    (60, "top"),
    (63, "random"),
    (64, "top"),
    (65, "random"),
    (127, "top"),
]
SIZES += [(128, "friendly"), (129, "bottom"), (255, "top"), (256, "random"), (257, "two-adic"), (521, "top")]


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize(("bits", "shape"), SIZES)
@pytest.mark.long
def test_fields_at_word_boundaries_under_sanitizers(tmp_path, bits, shape, back_end):
    assert_field_is_right(tmp_path, prime_of(bits, shape), back_end)


@pytest.mark.parametrize("back_end", ["x86-64", "portable32"])
@pytest.mark.parametrize("name", SOLINAS)
@pytest.mark.long
def test_solinas_fields_under_sanitizers(tmp_path, name, back_end):
    assert_field_is_right(tmp_path, SOLINAS[name], back_end)


@pytest.mark.parametrize("back_end", ["x86-64", "portable64", pytest.param("portable32", marks=pytest.mark.full)])
@pytest.mark.long
def test_the_largest_field_under_sanitizers(tmp_path, back_end):
    assert_field_is_right(tmp_path, prime_of(1024, "random"), back_end, [*SANITIZED, "-O0"])


@pytest.mark.full
@pytest.mark.parametrize("bits", range(3, 1025))
def test_a_field_of_every_size_under_sanitizers(tmp_path, bits):
    shapes = ["random", "top", "bottom"] + ["two-adic", "friendly"] * (bits > 80)
    shape = "top" if bits < 8 else shapes[bits // 3 % len(shapes)]
    level = "-O1" if shape == "two-adic" else "-O0"  # Such a root takes about bits^2/8 products.
    assert_field_is_right(tmp_path, prime_of(bits, shape), list(BACK_ENDS)[bits % 3], [*SANITIZED, level])


@pytest.mark.parametrize(("p", "back_end"), list(zip([3, 5, 7, 17, 97, 127], [*BACK_ENDS] * 2, strict=True)))
@pytest.mark.long
def test_tiny_fields_exhaustively(tmp_path, p, back_end):
    kit = Kit(tmp_path, PrimeField(p), back_end, SANITIZED)
    kit.assert_answers(expected_answers(p, product(range(p), repeat=2), range(p)))


RUN_TIME_PROGRAM = """
#include <stdio.h>
#include "src/shared-secret.h"

static void get(limb *r, size_t count)
{
    uint8_t in[CW_SCALAR_BYTES];
    for (size_t i = 0; i < sizeof in; i++)
        if (scanf("%2hhx", &in[i]) != 1)
            in[i] = 0;
    limbs_from_bytes(r, count, in, sizeof in);
}

static void get_element(const context *cx, fe *r)
{
    get(r->word, FE_LIMBS);
    fe_from_limbs(cx, r, r->word);
}

int main(void)
{
    context cx;
    affine base;
    limb p[FE_LIMBS], k[ORDER_LIMBS];
    uint8_t x[CW_FIELD_BYTES];
    get(p, FE_LIMBS);
    field_init(&cx, p);
    get_element(&cx, &cx.a);
    get_element(&cx, &cx.b);
    get_element(&cx, &base.x);
    get(cx.order, ORDER_LIMBS);
    get(k, ORDER_LIMBS);
    if (!point_lift_x(&cx, &base) || !shared_secret(&cx, x, k, &base))
        return 1;
    for (size_t i = 0; i < sizeof x; i++)
        printf("%02x", x[i]);
    return 0;
}
"""


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.long
def test_the_same_group_code_runs_on_a_modulus_given_at_run_time(tmp_path, back_end):
    target, flags = BACK_ENDS[back_end]
    files = Edition(ephemeral_kit(Search(options_for(target), 256, (), 1)), "cw", "a test").files()
    arithmetic = (
        "field",
        "formulas",
        "group",
        "multiply",
        "odd_multiples",
        "encoding",
        "shared_secret",
        "tonelli_shanks",
    )
    files = {path: text for path, text in files.items() if path.endswith(".h") or path[4:].startswith(arithmetic)}
    program = compile_program(write_files(tmp_path, files), RUN_TIME_PROGRAM, [*SANITIZED, *flags])
    for curve in map(load_curve, ["P-256", "secp256k1", "brainpoolP256r1", "P-224", "secp112r2"]):
        p, n = curve.field.p, curve.order
        for k in (1, 2, n - 2, n // 3):
            numbers = p, curve.a, curve.b, curve.generator[0], n, k
            x = pari.ellinit([curve.a, curve.b], p).ellmul(list(curve.generator), k)[0].lift()
            assert int(shell(program, input=" ".join(f"{v:064x}" for v in numbers)), 16) == x, (curve.name, k)
