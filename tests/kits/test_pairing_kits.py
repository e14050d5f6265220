"""Kits with a pairing and BLS signatures: on each kind of tower and target, and beside blst."""

import os
import subprocess

import pytest

from curvewright import BadInput, check, gen_curve, load_curve, pairing

long, full = pytest.mark.long, pytest.mark.full
CURVES = {
    "tiny BN": lambda: pairing("bn", x=-2),
    "tiny BLS12": lambda: pairing("bls12", x=4),
    "BN": lambda: pairing("bn", bits=70),
    "BN without spare bits": lambda: pairing("bn", bits=64),
    "BLS12": lambda: pairing("bls12", bits=140),
    "a long xi": lambda: pairing("bn", x=5, xi=(4 * 3**6, 3**6)),
    **{name: lambda name=name: load_curve(name) for name in ("BLS12-381", "BLS12-377", "alt_bn128", "BN462")},
}
IN_CI = [("BN", "host", "speed"), ("tiny BN", "cortex-m4", "size"), ("tiny BLS12", "portable32", "speed")]


@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf", "qemu-user", "gcc-aarch64-linux-gnu")
@pytest.mark.parametrize(
    ("name", "target", "optimize"),
    [
        pytest.param(name, target, optimize, marks=long if (name, target, optimize) in IN_CI else full)
        for name in CURVES
        for target in ("host", "aarch64", "portable32", "cortex-m4")
        for optimize in ("speed", "size")
    ],
)
@pytest.mark.usefixtures("remembered_vectors")
def test_a_kit_passes_its_check(tmp_path, monkeypatch, name, target, optimize):
    if target == "cortex-m4":
        monkeypatch.setenv("CROSS_CC", "arm-none-eabi-gcc")
    gen_curve(CURVES[name](), output=tmp_path / "kit", target=target, optimize=optimize, only="pairing,bls")
    assert check(tmp_path / "kit").first_mismatch is None


@pytest.mark.parametrize("name", ["secp112r1", "BLS24-315"])
def test_a_curve_without_such_a_pairing_is_refused(tmp_path, name):
    with pytest.raises(BadInput, match="needs a BN or BLS12 curve"):
        gen_curve(name, output=tmp_path / "kit", with_="pairing")


BESIDE_BLST = """
use blst::min_pk::{AggregateSignature, PublicKey, SecretKey, Signature};
use blst::{blst_fp12, blst_p1_affine, blst_p2_affine, BLST_ERROR::BLST_SUCCESS};

#[test]
fn each_accepts_the_other() {
    let (tag, proof_tag) = (cw::BLS_POP_TAG.as_bytes(), cw::BLS_PROOF_TAG.as_bytes());
    assert_eq!(cw::BLS_POP_TAG, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");
    let theirs = SecretKey::key_gen(&[7; 32], &[]).unwrap();
    let (their_key, their_signature) = (theirs.sk_to_pk(), theirs.sign(b"one", tag, &[]));
    assert!(cw::bls_verify(&their_signature.compress(), &their_key.compress(), b"one", tag).is_ok());
    assert!(cw::bls_verify(&their_signature.compress(), &their_key.compress(), b"two", tag).is_err());
    let proof = theirs.sign(&their_key.compress(), proof_tag, &[]).compress();
    assert_eq!(cw::bls_pop_prove(&theirs.to_bytes(), proof_tag).unwrap(), proof);
    assert!(cw::bls_pop_verify(&proof, &their_key.compress(), proof_tag).is_ok());

    let secret = [9; 32];
    let key = PublicKey::uncompress(&cw::bls_public_key(&secret).unwrap()).unwrap();
    let signature = Signature::uncompress(&cw::bls_sign(&secret, b"two", tag).unwrap()).unwrap();
    assert_eq!(signature.verify(true, b"two", tag, &[], &key, true), BLST_SUCCESS);

    let both = AggregateSignature::aggregate(&[&their_signature, &signature], true).unwrap().to_signature().compress();
    assert_eq!(cw::bls_aggregate(&[their_signature.compress(), signature.compress()].concat()).unwrap(), both);
    let keys = [their_key.compress(), key.compress()].concat();
    assert!(cw::bls_aggregate_verify(&both, &keys, b"\\0\\0\\0\\x03one\\0\\0\\0\\x03two", tag).is_ok());

    let (p, q) = (blst_p1_affine::from(key), blst_p2_affine::from(signature));
    let expected = blst_fp12::miller_loop(&q, &p).final_exp().to_bendian();
    let p = cw::element_from_zcash(&key.serialize()).unwrap();
    let q = cw::g2_from_bytes(&signature.serialize()).unwrap();
    let ours = cw::gt_to_bytes(&cw::pairing(&p, &q));
    for (i, coefficient) in expected.chunks(96).enumerate() {
        assert_eq!(&ours[96 * (i % 2 * 3 + i / 2)..][..96], coefficient);
    }
    assert!(cw::pairing_check(&[p, cw::element_neg(&p)], &[q, q]).is_ok());
}
"""


@long
@pytest.mark.needs("cargo")
def test_a_kit_and_blst_accept_each_others_signatures_and_have_one_pairing(tmp_path):
    report = gen_curve("BLS12-381", output=tmp_path, only="pairing,bls", bindings="rust")
    assert report.ok and "WEAK" not in (tmp_path / "include/cw.h").read_text()
    manifest = (tmp_path / "Cargo.toml").read_text()
    (tmp_path / "Cargo.toml").write_text(manifest + '\n[dev-dependencies.blst]\nversion = "=0.3.17"\n')
    (tmp_path / "tests").mkdir(exist_ok=True)
    (tmp_path / "tests/blst.rs").write_text(
        BESIDE_BLST.replace("cw::", manifest.split('"')[1].replace("-", "_") + "::")
    )
    environment = os.environ | {"CARGO_PROFILE_DEV_DEBUG": "false"}
    done = subprocess.run(
        ["cargo", "test", "--test", "blst"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert "each_accepts_the_other ... ok" in done.stdout, done.stdout[-2000:] + done.stderr[-4000:]
