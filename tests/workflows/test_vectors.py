import json

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from building import ROOT, STRICT, shell
from curvewright import CouldNotFinish, vectors
from curvewright.reference.group import Group
from curvewright.suites import routes


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors")
    vectors("P-256", output=path)
    return path


def groups(folder, name):
    return json.loads((folder / f"{name}.json").read_text())["testGroups"]


def test_openssl_gives_every_ecdh_verdict(folder):
    (group,) = groups(folder, "ecdh")
    assert group["curve"] == "secp256r1" and len(group["tests"]) >= 100
    assert any(test["shared"].startswith("00" * 4) for test in group["tests"])
    for test in group["tests"]:
        try:
            peer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), bytes.fromhex(test["public"]))
            secret = int.from_bytes(bytes.fromhex(test["private"]), signed=True)
            shared = ec.derive_private_key(secret, ec.SECP256R1()).exchange(ec.ECDH(), peer).hex()
        except ValueError:
            shared = ""
        assert (test["shared"], test["result"]) == (shared, "valid" if shared else "invalid"), test


def test_openssl_gives_every_ecdsa_verdict(folder):
    verdicts = []
    for group in groups(folder, "ecdsa"):
        key = serialization.load_pem_public_key(group["publicKeyPem"].encode())
        for test in group["tests"]:
            signature = utils.encode_dss_signature(int(test["sig"][:64], 16), int(test["sig"][64:], 16))
            try:
                key.verify(signature, bytes.fromhex(test["msg"]), ec.ECDSA(hashes.SHA256()))
                verdicts.append("valid")
            except InvalidSignature:
                verdicts.append("invalid")
            assert test["result"] == verdicts[-1], test
    assert min(verdicts.count("valid"), verdicts.count("invalid")) > 30


def test_the_rsp_files_and_the_header_carry_the_same_cases(folder, tmp_path):
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "vectors.h"\n'
        '#define SHOW(v) for (size_t i = 0; i < sizeof v / sizeof *v; i++) putchar(v[i].valid ? 80 : 70); puts("");\n'
        "int main(void) { SHOW(field_vectors) SHOW(group_vectors) SHOW(ecdh_vectors) SHOW(ecdsa_vectors) }\n"
    )
    shell("cc", *STRICT, "-Wno-misleading-indentation", "-I", folder, tmp_path / "main.c", "-o", tmp_path / "main")
    for name, in_header in zip(["field", "group", "ecdh", "ecdsa"], shell(tmp_path / "main").split(), strict=True):
        in_json = "".join("PF"[t["result"] == "invalid"] for group in groups(folder, name) for t in group["tests"])
        in_rsp = "".join(
            line[9] for line in (folder / f"{name}.rsp").read_text().splitlines() if line.startswith("Result")
        )
        assert in_header == in_json == in_rsp


def test_no_vector_is_written_unless_both_routes_agree(tmp_path, monkeypatch):
    monkeypatch.setattr(Group, "add", lambda self, first, second: first)
    with pytest.raises(CouldNotFinish, match="Sage and GP disagree on add"):
        vectors("secp112r1", output=tmp_path / "out")
    monkeypatch.setitem(routes._FIELD_OPERATIONS, "fe_mul", lambda a, b: a + b)
    with pytest.raises(CouldNotFinish, match="Sage and GP disagree on fe_mul"):
        vectors(field=101, output=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.needs("pari-gp")
def test_the_gp_scripts_run_on_their_own():
    calls = "cw_fe_sqrt(13, 10), cw_count([5, 1, 1]), cw_confirm([5, 1, 1], [2, 1], 3, 3)"
    calls += ", cw_ecm(10007 * (2^61 - 1), 9, 200)"
    printed = shell("gp", "-q", "-f", "-D", "recover=0", *sorted((ROOT / "gp").glob("*.gp")), input=f"print([{calls}])")
    assert printed.strip() == "[6, 9, 1, 10007]"
