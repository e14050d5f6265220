"""Write test vectors."""

from ..errors import BadInput
from ..formats.kit_json import Subject
from ..formats.vector_files import vector_files
from ..integers import IntegerLike
from ..model import Curve, CurveMaker, PrimeField
from ..output import PathLike, write_folder
from ..reference.audit import validity
from ..reference.ecdsa import HASHES, default_hash
from ..seeds import Seed, seed_bytes
from ..suites.collect import Suites, curve_suites, field_suites, maker_suites
from .audit import require_valid
from .load import CurveLike, load_curve, load_field

STANDARD_SEED = seed_bytes("curvewright vectors")


def choose_hash(curve: Curve, name: str | None) -> str:
    chosen = name.lower().replace("-", "") if name else default_hash(curve.order)
    if chosen not in HASHES:
        raise BadInput(f"the hash must be one of {', '.join(HASHES)}, not {name!r}")
    return chosen


def suites_for(subject: Subject, hash_name: str, seed: bytes = STANDARD_SEED) -> Suites:
    if isinstance(subject, CurveMaker):
        return maker_suites(subject, seed)
    if isinstance(subject, PrimeField):
        return field_suites(subject, seed)
    if subject.order == 2:
        raise BadInput("the generator has order 2, and ECDH and ECDSA need an odd order")
    return curve_suites(subject, hash_name, seed)


def vectors(
    curve: CurveLike | None = None,
    *,
    field: IntegerLike | None = None,
    output: PathLike,
    hash: str | None = None,
    seed: Seed = None,
) -> dict[str, int]:
    """Write vectors for a curve or a field to the folder ``output``, and return the size of each suite.

    Sage and GP agree on every case. Without a ``seed`` they are the standard vectors, the same on every run.
    """
    subject: Curve | PrimeField
    if curve is not None and field is None:
        subject = load_curve(curve)
        require_valid(subject, validity(subject))
        hash_name = choose_hash(subject, hash)
    elif field is not None and curve is None:
        subject, hash_name = load_field(field), ""
    else:
        raise BadInput("give either a curve or --field")
    suites = suites_for(subject, hash_name, STANDARD_SEED if seed is None else seed_bytes(seed))
    write_folder(output, "vectors", vector_files(subject, hash_name, suites))
    return {name: len(cases) for name, cases in suites.items()}
