"""X25519, Ed25519 and their like: the RFCs' vectors, OpenSSL and libsodium, and toy curves in full."""

import hashlib
import random
from itertools import product

import pytest
from cryptography.hazmat.primitives.asymmetric import ed448, ed25519, x448, x25519

from building import ROOT, SANITIZED, STRICT, Kit, shell
from curvewright import check, check_program, gen_curve, load_curve, search
from curvewright.support.sagemath import pari

H = bytes.fromhex
long = pytest.mark.long


@pytest.mark.parametrize(
    ("name", "theirs", "back_end", "base", "iterated"),
    [
        (
            "Curve25519",
            x25519.X25519PrivateKey,
            "x86-64",
            9,
            "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
        ),
        pytest.param(
            "Curve448",
            x448.X448PrivateKey,
            "portable64",
            5,
            "3f482c8a9f19b01e6c46ee9711d9dc14fd4bf67af30765c2ae2b846a4d23a8cd0db897086239492caf350b51f833868b9bc2b3bca9cf4113",
            marks=long,
        ),
    ],
)
def test_the_exchange_is_rfc_7748s_and_openssls(tmp_path, name, theirs, back_end, base, iterated):
    kit, size, rng = Kit(tmp_path, name, back_end), len(iterated) // 2, random.Random(name)
    assert kit("xdh", *[base.to_bytes(size, "little")] * 2) == H(iterated)  # Section 5.2.
    expected = {}
    for _ in range(100):
        own, peer = (theirs.from_private_bytes(secret) for secret in (rng.randbytes(size), rng.randbytes(size)))
        anything = rng.randbytes(size)
        load = (x25519.X25519PublicKey if size == 32 else x448.X448PublicKey).from_public_bytes
        expected["xdh_public_key", own.private_bytes_raw()] = own.public_key().public_bytes_raw()
        for u in (peer.public_key().public_bytes_raw(), anything):
            expected["xdh", own.private_bytes_raw(), u] = own.exchange(load(u))
    kit.assert_answers(expected)


@pytest.mark.parametrize(
    ("name", "theirs", "back_end", "secret", "start"),
    [
        (
            "Ed25519",
            ed25519.Ed25519PrivateKey,
            "x86-64",
            "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
            "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46b",
        ),
        pytest.param(
            "Ed448",
            ed448.Ed448PrivateKey,
            "portable64",
            "6c82a562cb808d10d632be89c8513ebf6c929f34ddfa8c9f63c9960ef6e348a3528c8a3fcc2f044e39a3fc5b94492f8f032e7549a20098f95b",
            "533a37f6bbe457251f023c0d88f976ae2dfb504a843e34d2074fd823d41a591f2b233f034f628281f2fd7a22ddd47d78",
            marks=long,
        ),
    ],
)
def test_signatures_are_rfc_8032s_and_openssls(tmp_path, name, theirs, back_end, secret, start):
    kit, rng = Kit(tmp_path, name, back_end), random.Random(name)
    assert kit("eddsa_sign", H(secret), b"").startswith(H(start))  # Section 7, on the empty message.
    expected = {}
    for length in (*range(0, 300, 3), 2000):
        key, message = theirs.from_private_bytes(rng.randbytes(len(secret) // 2)), rng.randbytes(length)
        public, signature = key.public_key().public_bytes_raw(), key.sign(message)
        expected["eddsa_public_key", key.private_bytes_raw()] = public
        expected["eddsa_sign", key.private_bytes_raw(), message] = signature
        whole = kit("eddsa_expand", key.private_bytes_raw())
        expected["eddsa_sign_expanded", whole, message] = signature
        expected["eddsa_sign_expanded", whole.replace(public, public[::-1]), message] = None
        expected["eddsa_verify", signature, public, message] = b""
        expected["eddsa_verify", signature, public, message + b"!"] = None
    kit.assert_answers(expected)


@long
@pytest.mark.needs("libsodium-dev")
@pytest.mark.parametrize(("name", "suites"), [("Curve25519", "xdh,montgomery"), ("Ed25519", "eddsa,edwards")])
def test_libsodium_passes_the_vectors_and_fails_if_its_refusals_are_dropped(tmp_path, name, suites):
    source = (ROOT / "examples/adapters/sodium.c").read_text()
    for text, passes in (
        (source, True),
        (source.replace("? -1 : 0;", "> 0 ? -1 : 0;").replace("in[0], in[1]) ?", "in[1], in[0]) ?"), False),
    ):
        shell("cc", *STRICT, "-x", "c", "-", "-lsodium", "-o", tmp_path / "adapter", input=text)
        result = check_program(name, str(tmp_path / "adapter"), suite=suites)
        assert result.ok == passes and result.passed + result.failed > 100
        skipped = {verdict.case.operation for verdict in result.verdicts if verdict.status == "skipped"}
        # The layout of an expanded key is our own. libsodium takes neither a context nor a prehash that is ready made.
        variants = {f"eddsa_{action}_{kind}" for action in ("sign", "verify") for kind in ("context", "prehashed")}
        assert skipped <= {"eddsa_expand", "eddsa_sign_expanded", *variants}


@pytest.mark.parametrize(
    ("p", "a", "d"),
    [
        (53, -1, 2),
        pytest.param(59, 1, 6, marks=long),
        pytest.param(61, 2, 6, marks=long),
        pytest.param(113, 4, 5, marks=pytest.mark.full),
    ],
)
@pytest.mark.long
def test_every_key_and_every_signature_on_a_toy_curve(tmp_path, p, a, d):
    """With a = 2 the law is not complete. Keys have one byte, so the manual's rules run on a table of all sums."""
    curve = load_curve(field=p, form="edwards", a=a, d=d)
    n, G, bits = curve.order, curve.form.generator, p.bit_length()
    points = {
        y | x % 2 << 7: (x, y)
        for x, y in product(range(p), repeat=2)
        if (a * x * x + y * y - 1 - d * x * x * y * y) % p == 0
    }
    names, is_complete = {point: name for name, point in points.items()}, len(points) == n * curve.cofactor

    def add(P, Q):
        twist = d * P[0] * Q[0] * P[1] * Q[1]
        return (P[0] * Q[1] + P[1] * Q[0]) * pow(1 + twist, -1, p) % p, (P[1] * Q[1] - a * P[0] * Q[0]) * pow(
            1 - twist, -1, p
        ) % p

    def times(k, P):
        return add(times(k - 1, P), P) if k else (0, 1)

    def hashed(*parts):
        return int.from_bytes(hashlib.sha512(bytes(parts) + b"m").digest(), "little") % n

    subgroup = [times(k, G) for k in range(n)]
    fit = [A for A in points.values() if (times(curve.cofactor, A) != (0, 1) if is_complete else A in subgroup[1:])]
    expected = {}
    for key, R, S in product(range(256), range(256), range(n + 1)):
        if (key in points and (R in points or S == 0)) or R == S == 1:
            A = points.get(key)
            right = (
                A in fit
                and n > S
                and R in points
                and names[add(subgroup[S], times(hashed(R, key), (-A[0] % p, A[1])))] == R
            )
            expected["eddsa_verify", bytes([R, S]), bytes([key]), b"m"] = b"" if right else None
    twos = int(pari.valuation(curve.cofactor, 2))
    for secret in range(256):
        digest = hashlib.sha512(bytes([secret])).digest()
        s, r = ((digest[0] % 2**bits | 1 << bits - 1) >> twos << twos) % n, hashed(digest[1])
        key, R = names[subgroup[s]], names[subgroup[r]]
        expected["eddsa_public_key", bytes([secret])] = bytes([key]) if s else None
        expected["eddsa_sign", bytes([secret]), b"m"] = bytes([R, (r + hashed(R, key) * s) % n]) if s else None
    assert is_complete == (a != 2) and b"" in expected.values()
    Kit(tmp_path, curve, flags=SANITIZED).assert_answers(expected)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        pytest.param(*each, marks=long if i < 1 else pytest.mark.full)
        for i, each in enumerate(
            [
                ("Curve25519", {}),
                ("Ed25519", {"target": "cortex-m4", "optimize": "size", "verify_after_sign": True}),
                *(
                    (name, {})
                    for name in ("Ed25519", "Ed448", "Curve448", "Bandersnatch", "BabyJubjub", "E-521", "Curve383187")
                ),
                *product(
                    ("Ed25519", "Curve25519", "Ed448"),
                    ({"target": name} for name in ("cortex-m0", "cortex-m4", "rv32", "portable32")),
                ),
            ]
        )
    ],
    ids=str,
)
@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf")
@pytest.mark.usefixtures("remembered_vectors")
def test_check_passes_a_kit_with_its_timing_and_wiping(tmp_path, name, options):
    gen_curve(name, output=tmp_path / "kit", **options)
    result = check(tmp_path / "kit")
    assert result.ok, result.first_mismatch
    assert not result.footprint or {"xdh", "eddsa_sign"} & {*result.footprint.wiped}


@long
@pytest.mark.needs("gcc-arm-none-eabi")
@pytest.mark.parametrize(
    ("form", "function", "options"),
    [
        ("edwards", "eddsa_sign", {"target": "cortex-m0", "optimize": "size"}),
        ("montgomery", "xdh", {"target": "cortex-m4"}),
    ],
)
def test_on_a_device_neither_addresses_nor_stack_depend_on_the_secret(tmp_path, form, function, options):
    gen_curve(
        search(field=2**36 - 5, form=form, seed="device", method="sea", jobs=1), output=tmp_path / "kit", **options
    )
    result = check(tmp_path / "kit")
    assert result.ok and function in result.footprint.wiped, result.first_mismatch
