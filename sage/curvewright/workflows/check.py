"""Compile a kit as it stands, and compare it with the reference."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from curvewright.formats.kit_header import declared_functions
from curvewright.formats.kit_json import read_spec
from curvewright.formats.vector_readers import read_vectors
from curvewright.kits.files import checked_spec, subject_in
from curvewright.model import KitCheck
from curvewright.runners.cross_check import cross_check, require_tools
from curvewright.runners.examinees import examinee_of
from curvewright.runners.file_on_kit import run_file
from curvewright.runners.waivers import Waived
from curvewright.support.errors import BadInput
from curvewright.support.output import PathLike
from curvewright.support.seeds import Seed, seed_bytes
from curvewright.support.toolchain import parse_flags
from curvewright_codegen.targets import TARGETS


def check(
    kit: PathLike,
    *,
    target: str | None = None,
    seed: Seed = None,
    vectors: PathLike | None = None,
    rsp: PathLike | None = None,
    answers: PathLike | None = None,
    waive: Waived = None,
    cflags: str | Sequence[str] | None = None,
) -> KitCheck:
    """Compile the kit in a folder, and run the standard vectors and fresh random cases through its public functions.

    A host kit runs each path that this machine can. The compiler is $CC, or cc. A device's kit is
    cross-compiled and emulated, which gives its ``footprint``. ``cflags`` replace the flags of those builds. After each
    function that takes a secret, the stack is scanned.

    With ``vectors``, the cases are those of that file: ACVP, CAVP, Wycheproof or ours. ``rsp`` is another name for it.
    ``answers`` is the file that answers an ACVP prompt. ``waive`` lists the file's flags and case numbers to set aside.

    ``mismatches`` counts the wrong answers, and ``first_mismatch`` is the first.

    EXAMPLES::

        sage: from curvewright import check, gen_field
        sage: folder = tmp_dir()
        sage: gen_field(65537, output=folder)  # long time
        sage: check(folder).ok  # long time
        True
    """
    if vectors is not None and rsp is not None:
        raise BadInput("`rsp` is another name for `vectors`; give one of them")
    vectors = rsp if vectors is None else vectors
    if vectors is None and (answers is not None or waive is not None):
        raise BadInput(f"`{'waive' if answers is None else 'answers'}` needs `vectors`: a kit must pass all our cases")
    flags = None if cflags is None else parse_flags(cflags)
    folder = Path(kit)
    spec = read_spec(folder)
    checked_spec(spec)
    if target not in (None, spec.target):
        raise BadInput(f"the kit was generated for {spec.target}, not for {target}")
    if not (folder / "src").is_dir():
        raise BadInput(f"{folder} is not a whole kit: it has no src folder")
    spec = replace(spec, declared=declared_functions(folder, spec.prefix))
    require_tools(TARGETS[spec.target])
    subject = subject_in(spec)
    subject.require_valid(TARGETS[spec.target])
    if vectors is not None:
        found = read_vectors(vectors, examinee_of(spec.subject, spec.hash), answers)
        return run_file(folder, spec, found, waive, flags)
    return cross_check(folder, spec, subject.suites(spec.hash), seed_bytes(seed), flags)
