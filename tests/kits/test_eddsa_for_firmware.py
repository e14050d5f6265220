"""EdDSA in pieces, with a context, with a prehash, and beside XDH in one kit."""

import hashlib
import re

import pytest
from cryptography.hazmat.primitives.asymmetric import ed448, ed25519, x448, x25519

from building import SANITIZED, ask, assert_answers, compile_program, driver_for, shell, write_kit

long, full = pytest.mark.long, pytest.mark.full
SECRET = bytes(range(57))

SIGNER_IN_GO = """
package main

import (
	"crypto"
	"crypto/ed25519"
	"crypto/sha512"
	"fmt"
)

func main() {
	key := ed25519.NewKeyFromSeed(make([]byte, 32))
	prehash := sha512.Sum512([]byte("message"))
	inContext, _ := key.Sign(nil, []byte("message"), &ed25519.Options{Context: "context"})
	prehashed, _ := key.Sign(nil, prehash[:], &ed25519.Options{Hash: crypto.SHA512})
	both, _ := key.Sign(nil, prehash[:], &ed25519.Options{Hash: crypto.SHA512, Context: "context"})
	fmt.Printf("%x %x %x %x", []byte(key.Public().(ed25519.PublicKey)), inContext, prehashed, both)
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Return a function that gives the driver of a kit with both protocols."""
    made = {}

    def of(curve):
        if curve not in made:
            kit = write_kit(tmp_path_factory.mktemp("kit"), curve, "portable32", only=("xdh", "eddsa"))
            made[curve] = compile_program(kit, driver_for(kit), [*SANITIZED, "-O0"])
        return made[curve]

    return of


@pytest.mark.parametrize(
    ("curve", "signing", "exchange"),
    [
        pytest.param("Ed25519", ed25519.Ed25519PrivateKey, x25519.X25519PrivateKey, marks=long),
        pytest.param("Curve25519", ed25519.Ed25519PrivateKey, x25519.X25519PrivateKey, marks=full),
        pytest.param("Ed448", ed448.Ed448PrivateKey, x448.X448PrivateKey, marks=full),
        pytest.param("Curve448", ed448.Ed448PrivateKey, x448.X448PrivateKey, marks=long),
    ],
)
def test_one_kit_has_both_protocols_of_openssl(program, curve, signing, exchange):
    seed, secret = (SECRET[:32], SECRET[:32]) if "25519" in curve else (SECRET, SECRET[:56])
    signer, own, peer = signing.from_private_bytes(seed), exchange.from_private_bytes(secret), exchange.generate()
    key, image = signer.public_key().public_bytes_raw(), bytes(range(256)) * 20
    expected = {
        ("xdh_public_key", secret): own.public_key().public_bytes_raw(),
        ("xdh", secret, peer.public_key().public_bytes_raw()): own.exchange(peer.public_key()),
        ("eddsa_sign", seed, image): signer.sign(image),
        ("eddsa_verify_finish", signer.sign(image), key, image): b"",
        ("eddsa_verify_finish", signer.sign(image), key, image[:-1]): None,
    }
    assert_answers(program(curve), expected)
    sources = program(curve).parent / "src"
    assert len([*sources.glob("field.c"), *sources.glob("*comb_table.h")]) == 2  # One field, and one table.


@long
@pytest.mark.needs("golang-go")
def test_the_variants_of_ed25519_are_those_of_go(tmp_path, program):
    (tmp_path / "signer.go").write_text(SIGNER_IN_GO)
    key, in_context, prehashed, both = map(bytes.fromhex, shell("go", "run", tmp_path / "signer.go").split())
    prehash = hashlib.sha512(b"message").digest()
    expected = {("eddsa_prehash_finish", b"message"): prehash, ("eddsa_sign_context", bytes(32), b"message", b""): None}
    signed = [("context", b"message", b"context"), ("prehashed", prehash, b""), ("prehashed", prehash, b"context")]
    for (kind, *inputs), signature in zip(signed, (in_context, prehashed, both), strict=True):
        expected[f"eddsa_sign_{kind}", bytes(32), *inputs] = signature
        for other in (in_context, prehashed, both):
            expected[f"eddsa_verify_{kind}", other, key, *inputs] = b"" if other == signature else None
    assert_answers(program("Ed25519"), expected)


@long
def test_ed448_with_a_context_gives_the_signature_of_rfc_8032(program):
    secret = bytes.fromhex(
        "c4eab05d357007c632f3dbb48489924d552b08fe0c353a0d4a1f00acda2c463afbea67c5e8d2877c5e3bc397a659949ef8021e954e0a12274e"
    )
    signature = bytes.fromhex(
        "d4f8f6131770dd46f40867d6fd5d5055de43541f8c5e35abbcd001b32a89f7d2151f7647f11d8ca2ae279fb842d607217fce6e042f6815ea00"
        "0c85741de5c8da1144a6a1aba7f96de42505d7a7298524fda538fccbbb754f578c1cad10d54d0d5428407e85dcbc98a49155c13764e66c3c00"
    )
    requests = [("eddsa_sign_context", secret, b"\3", b"foo"), ("eddsa_prehash_finish", b"abc")]
    assert ask(program("Curve448"), requests) == [signature, hashlib.shake_256(b"abc").digest(64)]


def test_the_header_of_an_edwards_kit_opens_with_eddsa_and_warns_of_ecdsa(tmp_path):
    header = (write_kit(tmp_path, "E-222", "portable32", small=True) / "include/cw.h").read_text()
    functions = re.findall(r"^(?:int|void) cw_(\w+)\(", header, re.MULTILINE)
    assert functions[0] == "eddsa_public_key" and functions.index("eddsa_verify") < functions.index("fe_add")
    assert header.index("THIS IS NOT EdDSA") < header.index("int cw_sign(")
