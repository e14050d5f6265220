"""What is said of the mutants that no case finds. It is model-labelled, and checked as far as a run can.

equivalent.json argues that no input changes a status or an output. survivors.json says why another mutant is not found,
and those count against the vectors.
"""

import json
from pathlib import Path

ARGUED = "equivalent: argued"
ONLY_AT_RANDOM = "survives: only a random call finds it"


def _arguments(name):
    return json.loads(Path(__file__).with_name(name).read_text())["arguments"]


def read_arguments():
    """For each kit, the verdict on each mutant that has an argument."""
    judged = [(argument, ARGUED) for argument in _arguments("equivalent.json")]
    judged += [(argument, f"survives: {argument['class']}") for argument in _arguments("survivors.json")]
    verdicts = {}
    for argument, verdict in judged:
        assert argument["why"] and argument["kits"] and argument["mutants"], argument
        for kit in argument["kits"]:
            of_kit = verdicts.setdefault(kit, {})
            assert of_kit.keys().isdisjoint(argument["mutants"]), f"{kit} has two arguments for {argument['mutants']}"
            of_kit.update(dict.fromkeys(argument["mutants"], verdict))
    return verdicts


def assert_none_is_stale(argued, kit, mutants):
    stale = argued.keys() - {mutant.name for mutant in mutants}
    assert not stale, f"the kit of {kit} has none of these mutants, so their arguments are stale: {sorted(stale)}"
