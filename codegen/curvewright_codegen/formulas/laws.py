"""Prove a formula against its textbook law, as identities of rational functions.

The identities hold over Q, and a formula divides only by 2, so they hold in every field of odd characteristic.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from curvewright import sagemath

from ..words.prover import ProofFailed
from .formula import Formula

# From the indeterminates and a formula to the differences that must vanish.
Law = Callable[[Any, Formula], list[Any]]


@dataclass(frozen=True)
class Specified:
    name: str
    meaning: str
    law: Law
    text: str


def prove_formula(formula: Formula, law: Law) -> None:
    field = sagemath.PolynomialRing(sagemath.QQ, ["x1", "y1", "x2", "y2", "z", "a"]).fraction_field()
    try:
        differences = law(SimpleNamespace(**field.gens_dict()), formula)
    except KeyError as error:
        raise ProofFailed(f"a formula reads {error.args[0]} before it has a value") from None
    if any(differences):
        raise ProofFailed("a formula differs from the textbook law")
