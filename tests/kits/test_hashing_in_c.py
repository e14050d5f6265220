"""The parts `hash-to-curve` and `hkdf`."""

import hashlib
import hmac
import re

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from building import ROOT, SANITIZED, assert_answers, compile_program, driver_for, shell, write_kit
from curvewright import load_curve
from curvewright.reference.hashing.suites import suite_of
from curvewright.suites.hashing import message_cases
from curvewright.suites.isogenies import encoded
from curvewright.support.seeds import Stream
from toy_groups import toy

long, full = pytest.mark.long, pytest.mark.full


def program_for(folder, curve, target, flags, part, **options):
    kit = write_kit(folder, curve, target, only=(part,), **options)
    return compile_program(kit, driver_for(kit), flags)


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=long) for name in ("an isomorphism and a cofactor", "Edwards, not complete")),
        *(pytest.param(name, marks=full) for name in ("prime order", "an endomorphism", "Montgomery", "Edwards")),
    ],
)
def test_every_element_of_a_toy_field_is_mapped_as_the_reference_does(tmp_path, name):
    """On a real curve no message reaches the elements at which a map would divide by 0."""
    curve = toy(name).curve
    suite, messages = suite_of(curve), [i.to_bytes(2) for i in range(12 * curve.field.p)]
    assert {suite.hash_to_field(message, b"t", 1)[0] for message in messages} == set(range(curve.field.p))
    expected = {
        (operation, message, b"t"): encoded(curve, suite.point(message, b"t", count))
        for operation, count in (("encode_to_curve", 1), ("hash_to_curve", 2))
        for message in messages
    }
    assert_answers(program_for(tmp_path, curve, "portable32", [*SANITIZED, "-O0"], "hash-to-curve"), expected)


# Between them these have every map and every hash. The reference passes the publishers' vectors for each.
@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=long) for name in ("Pallas", "Ed448")),
        *(
            pytest.param(name, marks=full)
            for name in (
                "P-384",
                "P-521",
                "secp256k1",
                "Curve25519",
                "Ed25519",
                "BLS12-381",
                "alt_bn128",
                "Bandersnatch",
            )
        ),
    ],
)
def test_a_published_suite_gives_the_references_points(tmp_path, name):
    cases = message_cases(suite_of(load_curve(name)), Stream(bytes(32), ""))
    program = program_for(tmp_path, name, "portable32", ["-O0"], "hash-to-curve", small=True)
    assert_answers(program, {(case.operation, *case.inputs): case.output for case in cases})


LONGEST_OUTPUT = r"""
#include <stdio.h>
#include "cw.h"

int main(void)
{
    static uint8_t out[255 * CW_HMAC_BYTES];
    if (cw_hkdf(out, sizeof out, NULL, 0, (const uint8_t *)"material", 8, NULL, 0) != 0)
        return 1;
    for (size_t i = 0; i < sizeof out; i++)
        printf("%02x", out[i]);
    return 0;
}
"""


@pytest.mark.parametrize(("name", "target"), [("sha256", "host"), pytest.param("sha384", "rv32", marks=long)])
def test_hmac_and_the_longest_hkdf_are_those_of_other_libraries(tmp_path, name, target):
    program = program_for(tmp_path, toy("prime order").curve, target, ["-O0"], "hkdf", hash_name=name)
    keys = [bytes(range(length)) for length in range(140)]
    assert_answers(program, {("hmac", key, key[:9]): hmac.digest(key, key[:9], name) for key in keys})
    longest = HKDF(getattr(hashes, name.upper())(), 255 * hashlib.new(name).digest_size, None, None)
    assert shell(compile_program(tmp_path, LONGEST_OUTPUT, ["-O0"])) == longest.derive(b"material").hex()


COMMITS = r"""
int main(void)
{
    uint8_t random[CW_SCALAR_BYTES + 16] = {0}, commitment[CW_ELEMENT_BYTES];
    cw_scalar value;
    cw_scalar_reduce(&value, (const uint8_t *)"\5", 1);
    random[sizeof random - 1] = 7;
    if (commit(commitment, &value, random) != 0)
        return 1;
    for (size_t i = 0; i < sizeof commitment; i++)
        printf("%02x", commitment[i]);
    return 0;
}
"""


def test_the_manuals_commitment_is_what_it_says(tmp_path):
    g = toy("an endomorphism")
    (example,) = re.findall(r"^```c\n(.*?)^```", (ROOT / "docs/protocols.md").read_text(), re.M | re.S)
    kit = write_kit(tmp_path, g.curve, "portable32", only=("hash-to-curve",), small=True)
    program = compile_program(kit, f'#include <stdio.h>\n#include "cw.h"\n{example}{COMMITS}', ["-O0"])
    H = encoded(g.curve, suite_of(g.curve).point(b"", b"example commitments, version 1"))
    logarithm = [g.element(i) for i in range(g.n)].index(H)
    assert shell(program) == g.element(5 + 7 * logarithm).hex()
