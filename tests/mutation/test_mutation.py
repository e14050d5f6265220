from types import SimpleNamespace

import pytest

from mutation.arguments import ARGUED, ONLY_AT_RANDOM, assert_none_is_stale, read_arguments
from mutation.mutants import CARRY, CHECK, SUBTRACTION, TERM
from mutation.run import BY_VECTORS, UNEXPLAINED, Outcome, complaints, counts, judge, measure
from mutation.trial import KITS, Trial


@pytest.mark.long
def test_planted_faults_are_found_and_random_calls_find_fewer():
    outcomes = measure("secp128r2", {CARRY: 5, TERM: 1, SUBTRACTION: 2, CHECK: 15})
    _, others, found, at_random = counts(outcomes)
    assert list(complaints(outcomes)) == []
    assert others >= found > at_random > 0


@pytest.mark.long
@pytest.mark.parametrize("name", KITS)
def test_each_argument_is_about_a_mutant_that_the_kit_still_has(tmp_path, name):
    assert_none_is_stale(read_arguments()[name], name, Trial(name, tmp_path).mutants)


def test_a_mutant_that_is_only_not_reached_counts_as_a_survivor():
    verdicts = BY_VECTORS, ARGUED, "survives: not reached"
    assert counts([Outcome("kit", CHECK, "name", verdict, False, False) for verdict in verdicts]) == (1, 2, 1, 0)


@pytest.mark.parametrize(
    ("argued", "by_vectors", "is_refuted"),
    [
        (ONLY_AT_RANDOM, None, False),
        (ONLY_AT_RANDOM, "a case", True),
        ("survives: not reached", None, True),
        (ARGUED, None, True),
    ],
)
def test_a_random_call_refutes_each_argument_but_the_one_that_names_it(argued, by_vectors, is_refuted):
    def suite(failing):
        return SimpleNamespace(first_to_fail=lambda program: failing)

    suites = {"vectors": suite(by_vectors), "additions": suite(None), "random_calls": suite("a case")}
    trial = SimpleNamespace(name="kit", built=lambda mutant: "program", **suites)
    assert judge(trial, SimpleNamespace(kind=CHECK, name="name"), argued).is_refuted == is_refuted


def test_a_survivor_without_a_reason_and_a_wrong_or_stale_argument_are_reported():
    unexplained = Outcome("kit", CHECK, "first", UNEXPLAINED, False, False)
    refuted = Outcome("kit", CHECK, "second", BY_VECTORS, False, True)
    first, second = complaints([unexplained, refuted])
    assert "`first` survives" in first and "its argument is wrong" in second
    with pytest.raises(AssertionError, match="stale"):
        assert_none_is_stale({"gone": ARGUED}, "kit", [])
