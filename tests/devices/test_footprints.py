"""Whole checks in the emulator. Instructions, modelled cycles and sizes never vary, so they can be asserted."""

import shutil

import pytest

pytestmark = [
    pytest.mark.long,
    pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf"),
    pytest.mark.usefixtures("remembered_vectors"),
]
full = pytest.mark.full


def checked(cli, arguments, target="cortex-m4"):
    made = cli(f"gen {arguments} --target {target} -o kit")
    assert made.status == 0, made
    outcome = cli(f"check kit --target {target} --seed test --json")
    assert outcome.status == 0 and outcome.json["ok"] and outcome.json["constant_time"], outcome
    return outcome.json


@pytest.mark.parametrize(
    ("curve", "target", "most"),
    [
        pytest.param("P-256", "cortex-m0", 5_000_000, marks=full),
        pytest.param("P-256", "rv32", 3_000_000, marks=full),
        pytest.param("brainpoolP256r1", "cortex-m4", 1_200_000, marks=full),
        pytest.param("secp256k1", "cortex-m4", 500_000, marks=full),
    ],
)
def test_ecdh_is_right_constant_time_and_within_its_instructions(cli, curve, target, most):
    result = checked(cli, f"curve {curve}", target)
    assert most / 3 < result["instructions"]["ecdh"] <= most
    assert {"ecdh", "sign", "public_key", "fe_inv", "fe_sqrt"} <= {*result["constant_time"]}


def test_p256_on_a_cortex_m4_keeps_to_its_cycles_and_its_flash(cli):
    result = checked(cli, "curve P-256")
    for name, most in {"public_key": 315_000, "ecdh": 900_000, "sign": 420_000, "verify": 960_000}.items():
        assert most / 2 < result["cycles"][name] <= most, name
    assert result["flash"] - result["hash_flash"] <= 12_000
    assert {"ecdh", "sign", "public_key", "fe_inv", "fe_sqrt"} <= {*result["constant_time"]}


@full
def test_the_kummer_ladder_takes_fewer_cycles_than_x25519(cli, tmp_path):
    x25519 = checked(cli, "curve Curve25519 --only xdh")["cycles"]["xdh"]
    shutil.rmtree(tmp_path / "kit")
    assert checked(cli, "curve gaudry-schost --only kummer")["cycles"]["kummer"] < x25519 <= 560_000


def test_a_small_kit_fits(cli):
    result = checked(cli, "curve P-256 --optimize size")
    assert result["flash"] - result["hash_flash"] <= 4_700 and 800 < result["hash_flash"] < 1300
    assert result["cycles"]["ecdh"] <= 4_100_000
    assert 500 < result["wipe_bytes"] <= 1024 and result["stack"] <= 1792


@pytest.mark.parametrize(
    ("arguments", "flash", "stack"),
    [
        ("cm -D 232,472 --bits 192", 16 << 10, 16 << 10),
        pytest.param("cm --online --bits 64", 28 << 10, 24 << 10, marks=full),
        ("count --field 2^31", 24 << 10, 16 << 10),
        pytest.param("cm --online --bits 192", 28 << 10, 24 << 10, marks=full),
        pytest.param("count --field 2^113", 24 << 10, 16 << 10, marks=full),
        pytest.param("ephemeral --bits 256", 24 << 10, 16 << 10, marks=full),
    ],
)
def test_a_kit_that_searches_fits(cli, arguments, flash, stack):
    result = checked(cli, arguments)
    assert result["flash"] - result["table_flash"] * arguments.startswith("cm") <= flash and result["stack"] <= stack


@pytest.mark.parametrize(
    ("arguments", "target"),
    [
        ("curve secp112r1 --blinding --verify-after-sign", "cortex-m4"),
        pytest.param("curve secp112r2 --optimize size --blinding --hash sha512", "cortex-m4", marks=full),
        ("field --field 2^113 --optimize size", "cortex-m0"),
        pytest.param("curve sect113r1 --optimize size", "cortex-m0", marks=full),
        ("field --field (2^61-1)^2", "cortex-m0"),
        ("field --field 2^64-2^32+1 --optimize size --no-asm", "rv32"),
        pytest.param("curve secp224k1 --optimize size", "cortex-m0", marks=full),
        pytest.param("curve P-384 --no-asm", "cortex-m4", marks=full),
        pytest.param("curve P-521", "cortex-m4", marks=full),
        pytest.param("curve Curve25519 --blinding", "cortex-m0", marks=full),
        pytest.param("curve K-163 --blinding --verify-after-sign", "cortex-m4", marks=full),
        pytest.param("curve B-233", "rv32", marks=full),
        pytest.param("curve genus2-b83 --blinding", "cortex-m0", marks=full),
        pytest.param("curve genus2-p127", "cortex-m4", marks=full),
        pytest.param("curve genus2-p127 --optimize size", "rv32", marks=full),
        pytest.param("cm -D 23,59 --bits 128 --optimize speed", "cortex-m4", marks=full),
        pytest.param("ephemeral --bits 160 --optimize speed", "rv32", marks=full),
        pytest.param("count --field 2^64", "rv32", marks=full),
    ],
)
def test_other_kits_pass_their_vectors(cli, arguments, target):
    assert checked(cli, arguments, target)["cases"] > 50


@pytest.mark.needs("clang", "lld")
@pytest.mark.parametrize("target", ["cortex-m4", *(pytest.param(name, marks=full) for name in ("cortex-m0", "rv32"))])
def test_clang_builds_a_kit_that_passes(cli, monkeypatch, target):
    monkeypatch.setenv("CROSS_CC", "clang")
    assert "ecdh" in checked(cli, "curve secp112r1", target)["constant_time"]
