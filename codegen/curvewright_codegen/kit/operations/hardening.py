"""The verifications that withstand a skipped instruction."""

from curvewright_codegen.kit.signatures import KitOperation

from .keys import VERIFY
from .own_forms import EDDSA_VERIFY
from .table import OPERATIONS


def _hardened(plain: KitOperation, more: str = "") -> KitOperation:
    ensures = (
        f"The result is CW_VERIFIED if cw_{plain.name} succeeds. Otherwise it is another value, even if one "
        f"instruction is skipped. It takes twice as long.{more}"
    )
    name = f"{plain.name}_hardened"
    OPERATIONS[name] = KitOperation(name, plain.parameters, ensures, requires=plain.requires, success="CW_VERIFIED")
    return OPERATIONS[name]


HARDENED = {VERIFY: _hardened(VERIFY, " A digest of zeros is refused."), EDDSA_VERIFY: _hardened(EDDSA_VERIFY)}
