import json

import pytest

from curvewright import count, load_curve


@pytest.mark.parametrize("degrees", [range(200), pytest.param(range(200, 600), marks=pytest.mark.full)], ids=str)
def test_counts_are_the_published_orders_of_std_curves(conformance, degrees):
    counted = 0
    for path in (conformance / "std-curves" / name for name in ("nist.json", "secg.json", "x962.json")):
        for entry in json.loads(path.read_text())["curves"]:
            if entry["field"].get("basis") == "poly" and entry["field"]["degree"] in degrees:
                published = int(entry["order"], 0) * int(entry["cofactor"], 0)
                assert count(load_curve(path, entry["name"])) == published, entry["name"]
                counted += 1
    assert counted > 15
