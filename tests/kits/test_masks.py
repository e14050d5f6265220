"""No code that handles secrets leaves a mask or a flag where an optimiser could see through it."""

import re

import pytest

from building import ROOT, write_kit

TEMPLATES = ROOT / "codegen/curvewright_codegen"
# 0 - flag as an operand of a bitwise operator or of the barrier, or a shift that spreads the sign.
HAND_MADE = re.compile(r"opaque\(0 - |[&^|] \(0 - \w+\)|\(0 - \w+\) [&^|]|>> (31|63|\(LIMB_BITS - 1\))")
EXEMPT = {
    "batch_by_products.h.j2",  # Its flags pass through the barrier, and are used as factors.
    "interleaving.c.j2",  # It takes only public values.
}


def test_masks_come_from_the_word_primitives():
    folders = "fields", "groups", "multipliers", "protocols"
    paths = [path for folder in folders for path in (TEMPLATES / folder).rglob("*.j2") if path.name not in EXEMPT]
    assert len(paths) > 100
    assert [path.name for path in paths if HAND_MADE.search(path.read_text())] == []


@pytest.mark.parametrize(
    "line", ["mask = word_opaque(0 - flag);", "index = (signs ^ (0 - negative)) & 7;", "positive = zeta >> 63;"]
)
def test_a_mask_that_is_made_by_hand_is_recognised(line):
    assert HAND_MADE.search(line)


@pytest.mark.parametrize(
    ("curve", "target", "product"),
    [
        ("secp256k1", "portable32", r"word_add\(&(t\d+), 0, 0, t\d+\);\n.*after a fold.*\n.*\n.*, (\S+), 0x3d1u"),
        ("Curve25519", "rv32", r"word_add\(&(t\d+), t\d+, 1, 0\);\n.*word_mul_low\((\S+), 0x13u"),
    ],
    ids=["a last carry times 977", "a top bit plus 1, times 19"],
)
def test_a_factor_with_two_values_is_hidden(tmp_path, curve, target, product):
    kit = write_kit(tmp_path, curve, target, only=("field",))
    found = re.findall(product, (kit / "src/field_portable.c").read_text())
    assert found
    assert [factor for _, factor in found] == [f"word_opaque({word})" for word, _ in found]
