"""The parts `group` and `schnorr` on a toy group of each family, for every element, every pair and every string."""

import hashlib
import random
from itertools import product

import pytest

from building import SANITIZED, assert_answers, compile_program, driver_for, write_kit
from toy_groups import TOYS, every_string, toy

KITS = [
    ("prime order", "portable32", {}),
    ("an isomorphism and a cofactor", "host", {}),
    ("Montgomery", "portable32", {"small": True}),
    ("Edwards", "host", {}),
    ("Edwards, not complete", "portable32", {"small": True}),
    ("binary", "host", {}),
    ("genus 2", "host", {}),
    ("binary genus 2", "portable32", {}),
]
OTHERS = [
    (name, target, {}) for name, target in product(TOYS, ("host", "portable32")) if (name, target, {}) not in KITS
]


@pytest.fixture(
    scope="module",
    params=[
        *(pytest.param(each, marks=pytest.mark.long) for each in KITS),
        *(pytest.param(each, marks=pytest.mark.full) for each in OTHERS),
    ],
    ids=lambda each: f"{each[0]}-{each[1]}{'-small' * bool(each[2])}",
)
def built(request, tmp_path_factory):
    name, target, choices = request.param
    kit = write_kit(tmp_path_factory.mktemp("toy"), toy(name).curve, target, only=("group", "schnorr"), **choices)
    return toy(name), compile_program(kit, driver_for(kit), [*SANITIZED, "-O0"])


def pairs_and_strings(g):
    expected = {}
    for i, j in product(range(g.n), repeat=2):
        a, b, k, l = g.element(i), g.element(j), g.scalar(i), g.scalar(j)
        expected["element_add", a, b] = g.element(i + j)
        expected["element_sub", a, b] = g.element(i - j)
        expected["element_equal", a, b] = expected["scalar_equal", k, l] = bytes([i == j])
        expected["element_mul", k, b] = g.element(i * j)
        expected["scalar_add", k, l], expected["scalar_sub", k, l] = g.scalar(i + j), g.scalar(i - j)
        expected["scalar_mul", k, l] = g.scalar(i * j)
    for i in range(g.n):
        expected["element_neg", g.element(i)] = g.element(-i)
        expected["element_is_identity", g.element(i)] = expected["scalar_is_zero", g.scalar(i)] = bytes([i == 0])
        expected["element_mul_generator", g.scalar(i)] = g.element(i)
        expected["scalar_inv", g.scalar(i)] = g.scalar(i and pow(i, -1, g.n))
        for other in g.encodings[i][1:]:
            expected[
                f"element_to_{'compressed' if len(other) < len(g.element(i)) else 'uncompressed'}", g.element(i)
            ] = other
    for k in range(256):
        expected["scalar_from_bytes", bytes([k])] = bytes([k]) if k < g.n else None
    valid = {string: encodings[0] for encodings in g.encodings for string in encodings}
    return expected | {("element_from_bytes", string): valid.get(string) for string in (*every_string(g), *valid)}


def sums(g):
    """In so small a group, buckets and tables meet equal points and the identity all the time."""
    draw, expected = random.Random(1).randrange, {}
    for count in (*range(12), 20, 33, 64, 100, 255, 256):
        terms = [(draw(g.n), draw(g.n)) for _ in range(count)]
        scalars, elements = b"".join(g.scalar(k) for k, _ in terms), b"".join(g.element(e) for _, e in terms)
        expected["element_sum_var", scalars, elements] = g.element(sum(k * e for k, e in terms))
    return expected


def expand_message_xmd(message, tag, length):
    """RFC 9380, section 5.3.1, with SHA-256 and for one block."""
    tag += bytes([len(tag)])
    b_0 = hashlib.sha256(bytes(64) + message + length.to_bytes(2) + b"\0" + tag).digest()
    return hashlib.sha256(b_0 + b"\1" + tag).digest()[:length]


def signatures(g):
    """These follow docs/protocols.md. Every R and z is tried under one key, so just n - 1 signatures may pass."""
    context = b"Curvewright-Schnorr-v1-" + hashlib.sha256(g.description.encode()).hexdigest().encode()

    def H(name, data):
        return int.from_bytes(expand_message_xmd(data, context + name, -(-(g.n.bit_length() + 128) // 8))) % g.n

    def short(i):
        return min(g.encodings[i], key=len)

    expected = {("schnorr_sign", bytes([bad]), b""): None for bad in (0, g.n, 255)}
    for sk, message in product(range(1, g.n), (b"", b"abc")):
        r = H(b"-nonce", g.scalar(sk) + short(sk) + message) or 1
        signature = short(r) + g.scalar(r + H(b"-chal", short(r) + short(sk) + message) * sk)
        expected["schnorr_public_key", g.scalar(sk)] = short(sk)
        expected["schnorr_sign", g.scalar(sk), message] = signature
        expected["schnorr_verify", signature, short(sk), message] = b""
    for sk, r, z in product((0, 2), range(g.n), range(g.n + 1)):
        is_right = sk and r and z == (r + H(b"-chal", short(r) + short(sk) + b"m") * sk) % g.n
        expected["schnorr_verify", short(r) + bytes([z]), short(sk), b"m"] = b"" if is_right else None
    return expected


def test_a_toy_group_exhaustively(built):
    g, program = built
    assert_answers(program, pairs_and_strings(g) | sums(g) | signatures(g))
