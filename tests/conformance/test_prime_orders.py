import json

import pytest

from curvewright import count
from curvewright.loading.load import find_equation

# The sizes of p in bits, and how many curves of these sizes std-curves has.
LARGER = {
    range(129, 225): 26,
    range(225, 256): 15,
    range(256, 321): 15,
    range(321, 385): 13,
    range(385, 513): 10,
    range(513, 1025): 9,
}


@pytest.mark.parametrize(
    ("sizes", "least"),
    [
        pytest.param(range(129), 4, marks=pytest.mark.long),
        *(pytest.param(*band, marks=pytest.mark.full) for band in LARGER.items()),
    ],
    ids=str,
)
def test_counts_are_the_published_orders_of_std_curves(conformance, sizes, least):
    counted = 0
    for path in sorted((conformance / "std-curves").glob("*.json")):
        for entry in json.loads(path.read_text()).get("curves", ()):
            if entry["field"]["type"] == "Prime" and int(entry["field"]["p"], 0).bit_length() in sizes:
                if entry["name"] == "ssc-192":  # Its a is misprinted there.
                    continue
                published = int(entry["order"], 0) * int(entry["cofactor"], 0)
                assert count(find_equation(path, entry["name"])) == published, entry["name"]
                counted += 1
    assert counted >= least
