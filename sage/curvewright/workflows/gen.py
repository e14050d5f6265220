"""Generate C kits."""

from curvewright_codegen import kits
from curvewright_codegen.render import TARGET_WIDTHS, check_prefix

from ..errors import BadInput
from ..formats.kit_json import KitSpec, spec_object
from ..formats.std_curves import curve_object, json_text
from ..integers import IntegerLike
from ..model import Audit, Curve
from ..output import PathLike, write_folder
from ..reference.audit import audit_curve
from ..reference.ecdsa import default_hash
from ..suites.collect import Suites, sample
from .audit import require_valid
from .load import CurveLike, load_curve, load_field
from .vectors import choose_hash, suites_for


def check_options(prefix: str, target: str) -> None:
    check_prefix(prefix)
    if target not in TARGET_WIDTHS:
        raise BadInput(f"the target must be one of {', '.join(TARGET_WIDTHS)}, not {target!r}")


def kit_files(spec: KitSpec, suites: Suites, report: Audit | None = None, verb: str = "gen curve") -> dict[str, str]:
    """Every file of a kit. A curve needs its audit."""
    subject = spec.subject
    flags = f" --prefix {spec.prefix}" * (spec.prefix != "cw") + f" --target {spec.target}" * (spec.target != "host")
    files = {"kit.json": json_text(spec_object(spec))}
    if isinstance(subject, Curve):
        flags += f" --hash {spec.hash}" * (spec.hash != default_hash(subject.order))
        options = kits.KitOptions(spec.prefix, spec.target, f"curvewright {verb} curve.json{flags}", sample(suites))
        files["curve.json"] = json_text(curve_object(subject))
        return files | kits.curve_kit(subject, spec.hash, report.findings if report else (), options)
    command = f"curvewright gen field --field {subject.p:#x}{flags}"
    return files | kits.field_kit(subject.p, kits.KitOptions(spec.prefix, spec.target, command, sample(suites)))


def gen_curve(
    curve: CurveLike, *, output: PathLike, prefix: str = "cw", target: str = "host", hash: str | None = None
) -> Audit:
    """Write a curve kit to the folder ``output``, and return the curve's audit. ``hash`` is that of RFC 6979."""
    check_options(prefix, target)
    loaded = load_curve(curve)
    spec = KitSpec(loaded, prefix, target, choose_hash(loaded, hash))
    report = audit_curve(loaded, None)
    if not report.valid:
        require_valid(loaded, report.checks)
    write_folder(output, "kit", kit_files(spec, suites_for(loaded, spec.hash), report))
    return report


def gen_field(field: IntegerLike, *, output: PathLike, prefix: str = "cw", target: str = "host") -> None:
    """Write a kit for the field of an odd prime to the folder ``output``."""
    check_options(prefix, target)
    spec = KitSpec(load_field(field), prefix, target)
    write_folder(output, "kit", kit_files(spec, suites_for(spec.subject, "")))
