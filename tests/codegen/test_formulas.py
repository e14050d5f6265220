from dataclasses import replace

import pytest

from curvewright import BadInput
from curvewright_codegen.formulas import weierstrass
from curvewright_codegen.formulas.formula import Formula
from curvewright_codegen.formulas.laws import prove_formula
from curvewright_codegen.words.prover import ProofFailed

ALL = {
    **weierstrass.DOUBLINGS,
    "mixed": weierstrass.MIXED_ADDITION,
    "co-Z": weierstrass.CO_Z_ADDITION,
    "weight": weierstrass.WEIGHT,
    "rescaling": weierstrass.RESCALING,
}


@pytest.mark.parametrize(
    ("name", "products", "squares"),
    [("a = -3", 4, 4), ("a = 0", 3, 4), ("general a", 4, 4), ("mixed", 8, 3), ("co-Z", 5, 2)],
)
def test_costs_are_those_of_the_literature(name, products, squares):
    formula = Formula.parse(ALL[name].text)
    assert (formula.counts()["M"], formula.counts()["S"]) == (products, squares)
    assert formula.unfused().counts() == formula.counts()


@pytest.mark.parametrize("name", ALL)
def test_a_formula_is_proved_and_no_change_to_one_step_is(name):
    specified = ALL[name]
    formula = Formula.parse(specified.text)
    prove_formula(formula.unfused().allocated(), specified.law)
    for i, step in enumerate(formula.steps):
        other = "Z" if step.args[0] != "Z" else "Y"
        for middle in ((), (replace(step, args=(other, *step.args[1:])),)):
            with pytest.raises(ProofFailed):
                prove_formula(Formula((*formula.steps[:i], *middle, *formula.steps[i + 1 :])), specified.law)


def test_a_doubling_for_one_a_is_refused_for_another():
    with pytest.raises(ProofFailed, match="textbook"):
        prove_formula(Formula.parse(ALL["a = 0"].text), ALL["a = -3"].law)


@pytest.mark.parametrize("line", ["X = Y / Z", "X = Y + Z + W", "X = __import__('os')", "X"])
def test_text_that_is_not_one_operation_is_refused(line):
    with pytest.raises(BadInput, match="not one field operation"):
        Formula.parse(line)
