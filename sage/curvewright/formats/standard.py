"""The standard curves, by name, by OID and by their parameters."""

import difflib
import json
import re
from functools import cache

from ..data import data_dir
from ..model import Curve
from .std_curves import entries, read_curve


@cache
def standard_curves() -> tuple[Curve, ...]:
    document = json.loads((data_dir("reference-data") / "standard-curves.json").read_bytes())
    return tuple(read_curve(entry) for entry in entries(document))


def name_key(name: str) -> str:
    """Letter case, spaces, hyphens and a std-curves category do not tell names apart."""
    return re.sub(r"[\s_\-\N{HYPHEN}-\N{EM DASH}]", "", name.rpartition("/")[2]).casefold()


def named(name: str) -> Curve | None:
    wanted = name_key(name)
    return next((c for c in standard_curves() if wanted in map(name_key, (c.name, c.oid, *c.aliases))), None)


def with_parameters(curve: Curve) -> Curve | None:
    return next((known for known in standard_curves() if known.parameters == curve.parameters), None)


def suggestion(name: str) -> str | None:
    names = {name_key(n): n.rpartition("/")[2] for curve in standard_curves() for n in (curve.name, *curve.aliases)}
    return next((names[key] for key in difflib.get_close_matches(name_key(name), names, 1, 0.75)), None)
