"""Kits for AArch64, under QEMU."""

import pytest

from building import STRICT, quick_cases, shell, write_kit
from curvewright import PrimeField, check
from curvewright.formats.kit_json import read_spec
from curvewright.runners.cross_check import describe, run_cases

pytestmark = pytest.mark.needs("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user")
long, full = pytest.mark.long, pytest.mark.full


@long
@pytest.mark.parametrize(("curve", "most"), [("P-256", 415_000), pytest.param("P-384", 1_279_000, marks=full)])
@pytest.mark.usefixtures("remembered_vectors")
def test_ecdh_takes_no_more_instructions_than_s2n_bignums(cli, curve, most):
    assert cli(f"gen curve {curve} --target aarch64 -o kit").status == 0
    result = cli("check kit --seed test --json").json
    assert result["ok"] and most / 2 < result["instructions"]["ecdh"] <= most


@full
@pytest.mark.needs("clang")
@pytest.mark.parametrize("compiler", ["aarch64-linux-gnu-gcc", "clang"])
@pytest.mark.parametrize("level", ["-O0", "-O3"])
@pytest.mark.parametrize("subject", ["Ed25519", "Curve25519", "P-521", "BLS12-381", "genus2-p127", "K-163"])
def test_other_kits_are_right_and_clean(tmp_path, monkeypatch, subject, level, compiler):
    monkeypatch.setenv("CROSS_CC", compiler)
    spec = read_spec(write_kit(tmp_path, subject, "aarch64"))
    result = run_cases(tmp_path, spec, quick_cases(spec), [level])
    assert result.ok, describe(result.first_mismatch)


@pytest.mark.long
def test_instructions_are_counted_exactly_and_a_wrong_listing_is_found(tmp_path):
    kit = write_kit(tmp_path, PrimeField(2**127 - 1), "aarch64")
    api, listing = kit / "src/field_api.c", kit / "src/field_aarch64.c"
    # The statement is there in both counts, since it may change how the compiler treats the code around it.
    padding = '    __asm__ volatile(".rept 1\\nnop\\n.endr");\n'
    api.write_text(api.read_text().replace("    fe_sqr(r, a);", f"{padding}    fe_sqr(r, a);"))
    before = check(kit).instructions
    api.write_text(api.read_text().replace(".rept 1", ".rept 51"))
    assert check(kit).instructions["fe_sqr"] == before["fe_sqr"] + 50
    listing.write_text(listing.read_text().replace("adcs", "adds", 1))
    assert check(kit).first_mismatch.build == "aarch64"


@long
def test_check_finds_a_fault_in_the_products_of_a_system_without_dit(tmp_path):
    words = write_kit(tmp_path, PrimeField(2**127 - 1), "aarch64") / "src/word.h"
    words.write_text(words.read_text().replace("umull %0, %w1, %w2", "smull %0, %w1, %w2"))
    assert check(tmp_path).first_mismatch.build == "without-dit"


@full
@pytest.mark.parametrize("flag", ["-DCW_NO_DISPATCH", "-DCW_HAS_DIT", "-DCW_NO_ASM"])
def test_check_takes_flags_that_leave_one_copy(tmp_path, flag):
    spec = read_spec(write_kit(tmp_path, "secp112r1", "aarch64"))
    result = run_cases(tmp_path, spec, quick_cases(spec), ["-O1", flag])
    assert result.ok, describe(result.first_mismatch)


@pytest.mark.needs("clang")
def test_the_assembly_builds_for_apples_systems(tmp_path):
    kit = write_kit(tmp_path, "secp128r1", "aarch64")
    flags = "--target=arm64-apple-macos11", "-ffreestanding", "-I", kit / "include", kit / "src/formulas_aarch64.c"
    shell("clang", *STRICT, *flags, "-c", "-o", tmp_path / "kit.o")
    assert shell("clang", *flags, "-S", "-o", "-").count("umulh") > 50
