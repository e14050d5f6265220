"""Measure the vectors' power: how many planted faults they find, beside as many random calls.

Usage: python tests/mutation/run.py [CURVE...]

It fails if an argument is stale or wrong, or if a mutant survives that survivors.json does not list.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from mutation.arguments import ONLY_AT_RANDOM, assert_none_is_stale, read_arguments
from mutation.mutants import CARRY, KINDS, TERM
from mutation.trial import KITS, Trial

MOST = {CARRY: 110, TERM: 12}  # For each kit. Of the other kinds, every mutant is tried.

BY_VECTORS, BY_CHECK = "found by the vectors", "found by what check adds"
SAME_PROGRAM, PROVED = "equivalent: the same program", "equivalent: proved"
UNEXPLAINED = "survives: not explained"


@dataclass(frozen=True)
class Outcome:
    kit: str
    kind: str
    name: str
    verdict: str
    is_found_at_random: bool
    is_refuted: bool  # A case finds it, though it was said that none does.


def drawn(trial, most):
    """Each kind has a stream of its own, so a change to the vectors or to another kind leaves the sample as it was."""
    for kind in KINDS:
        mutants = [mutant for mutant in trial.mutants if mutant.kind == kind]
        random.Random(f"mutants of {trial.name}: {kind}").shuffle(mutants)
        yield from mutants[: most.get(kind)]


def _unseen(trial, mutant):
    """The verdict on a mutant that no case finds, and that has no argument."""
    if trial.is_the_same_program(mutant):
        return SAME_PROGRAM
    return PROVED if mutant.is_proved() else UNEXPLAINED


def judge(trial, mutant, argued):
    """`argued` is the verdict of the mutant's argument, or None."""
    program = trial.built(mutant)
    at_random = trial.random_calls.first_to_fail(program) is not None
    if trial.vectors.first_to_fail(program):
        verdict = BY_VECTORS
    elif trial.additions.first_to_fail(program):
        verdict = BY_CHECK
    else:
        verdict = argued or _unseen(trial, mutant)
    is_found = verdict in (BY_VECTORS, BY_CHECK) or (at_random and verdict != ONLY_AT_RANDOM)
    is_refuted = is_found and (argued is not None or verdict in (SAME_PROGRAM, PROVED))
    return Outcome(trial.name, mutant.kind, mutant.name, verdict, at_random, is_refuted)


def measure(name, most=MOST):
    argued = read_arguments().get(name, {})
    with TemporaryDirectory() as folder:
        trial = Trial(name, Path(folder))
        assert_none_is_stale(argued, name, trial.mutants)
        return [judge(trial, mutant, argued.get(mutant.name)) for mutant in drawn(trial, most)]


def counts(outcomes):
    """The equivalent mutants, the others, and how many of those our cases find, and random calls."""
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    equivalent = sum(count for verdict, count in verdicts.items() if verdict.startswith("equivalent"))
    found = verdicts[BY_VECTORS] + verdicts[BY_CHECK]
    return equivalent, len(outcomes) - equivalent, found, sum(outcome.is_found_at_random for outcome in outcomes)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def print_summary(outcomes):
    print("\n| Fault | Equivalent | Others | Found by our cases | Found by random calls |\n|---|---|---|---|---|")
    for kind in KINDS:
        print_row(kind, *counts([outcome for outcome in outcomes if outcome.kind == kind]))
    equivalent, others, found, at_random = counts(outcomes)
    shares = (f"{count}, or {count / others:.1%}" for count in (found, at_random))
    print_row("All", equivalent, others, *shares)
    print()
    for verdict, count in sorted(Counter(outcome.verdict for outcome in outcomes).items()):
        print(f"{count:>5} {verdict}")


def complaints(outcomes):
    for outcome in outcomes:
        if outcome.is_refuted:
            yield f"{outcome.kit}: a case finds `{outcome.name}`, so its argument is wrong"
        elif outcome.verdict == UNEXPLAINED:
            yield f"{outcome.kit}: `{outcome.name}` survives, and survivors.json does not say why"


def main():
    outcomes = []
    with ProcessPoolExecutor() as pool:
        for of_one_kit in pool.map(measure, sys.argv[1:] or KITS):
            _, others, found, _ = counts(of_one_kit)
            print(f"{of_one_kit[0].kit}: {found} of {others} found", flush=True)
            outcomes += of_one_kit
    print_summary(outcomes)
    sys.exit("\n".join(complaints(outcomes)) or None)


if __name__ == "__main__":
    main()
