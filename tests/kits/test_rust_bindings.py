"""A kit as a Rust crate, used as its users would: through cargo, and under published protocol crates."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from building import shell, write_kit
from curvewright import cm
from curvewright.formats.kit_json import read_spec

USER = Path(__file__).parent / "rust_user"
K = 1001


@pytest.fixture(scope="module")
def cargo(tmp_path_factory):
    target = tmp_path_factory.mktemp("target")
    environment = os.environ | {"CARGO_TARGET_DIR": str(target), "CARGO_PROFILE_DEV_DEBUG": "0"}
    return lambda folder, *words: shell("cargo", *words, cwd=folder, env=environment)


def edwards_multiple(curve, k):
    """By the textbook law, and encoded as RFC 8032 has it."""
    p, a, d = curve.field.p, curve.form.first, curve.form.second
    x, y = 0, 1
    u, v = curve.form.generator
    for _ in range(k):
        twist = d * x * y * u * v
        x, y = (x * v + y * u) * pow(1 + twist, -1, p) % p, (y * v - a * x * u) * pow(1 - twist, -1, p) % p
    length = p.bit_length() // 8 + 1
    return (y + (x % 2 << (8 * length - 1))).to_bytes(length, "little")


@pytest.mark.long
@pytest.mark.needs("cargo")
def test_published_protocol_crates_and_every_kind_of_wrapper_run_on_a_new_curve(tmp_path, cargo):
    curve = cm(bits=130, D=7, form="edwards", seed="rust")
    parts = ("hash", "hash-to-curve", "hkdf")
    write_kit(tmp_path / "kit", curve, prefix="mine", hash_name="sha256", extra=parts, bindings="rust", table_kib=4)
    shutil.copytree(USER, tmp_path / "user")
    arrays = {
        "ORDER": curve.order.to_bytes(curve.scalar_bytes),
        "K_TIMES_G": edwards_multiple(curve, K),
        "HKDF": HKDF(hashes.SHA256(), 42, b"salt", b"info").derive(b"material"),
        "HASH_OF_ABC": hashlib.sha256(b"abc").digest(),
    }
    lines = [f"const {name}: [u8; {len(value)}] = {list(value)};" for name, value in arrays.items()]
    (tmp_path / "user/expected.rs").write_text("\n".join([f"const K: u64 = {K};", *lines]))
    assert "6 passed; 0 failed" in cargo(tmp_path / "user", "test")


@pytest.mark.needs("cargo")
@pytest.mark.parametrize(
    ("curve", "target", "choices"),
    [
        pytest.param(
            "genus2-b81", "portable32", {"extra": ("group", "schnorr"), "small": True}, marks=pytest.mark.long
        ),
        pytest.param("secp256k1", "host", {"extra": ("recovery", "bip340"), "blinding": True}, marks=pytest.mark.full),
        pytest.param("Ed448", "host", {"only": ("xdh", "eddsa")}, marks=pytest.mark.full),
        pytest.param("gaudry-schost", "host", {}, marks=pytest.mark.full),
        pytest.param("K-163", "host", {"only": ("verify",)}, marks=pytest.mark.full),
    ],
)
def test_the_crate_of_any_kit_builds_without_a_warning(tmp_path, cargo, curve, target, choices):
    kit = write_kit(tmp_path, curve, target, bindings="rust", **choices)
    assert read_spec(kit).choices.bindings == "rust"
    cargo(kit, "rustc", "--", "-D", "warnings")


def test_another_language_is_refused(cli):
    cli("gen curve P-256 --bindings go -o kit").assert_refused(2, "--bindings must be rust, not 'go'")
