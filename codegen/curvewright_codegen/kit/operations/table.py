"""The table, which the other modules of this package fill."""

from curvewright_codegen.kit.errors import KitError as E
from curvewright_codegen.kit.parameters import Parameter
from curvewright_codegen.kit.signatures import KitOperation

OPERATIONS: dict[str, KitOperation] = {}


def add(
    name: str, parameters: list[Parameter], ensures: str, *errors: E, requires: str = "", by_hand: bool = False
) -> KitOperation:
    OPERATIONS[name] = KitOperation(name, tuple(parameters), ensures, errors, requires, by_hand)
    return OPERATIONS[name]


SELF_TEST = add("self_test", [], "Success means that the functions named above gave their known answers.", E.FAULT)
