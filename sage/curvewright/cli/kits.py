"""Commands that make and time C."""

from dataclasses import asdict
from typing import Any

import click

from curvewright.formats.std_curves import curve_object
from curvewright.model import AnyCurve
from curvewright.support.errors import BadInput

from . import common
from .common import report
from .curve_argument import takes_curve
from .testing import check_line, check_object, counts, footprint_lines

_FORGE_OPTIONS = (
    "output",
    "form",
    "policy",
    "prefix",
    "target",
    "hash",
    "seed",
    "optimize",
    "no_asm",
    "blinding",
    "verify_after_sign",
    "only",
    "with_",
    "bindings",
    "table_size",
)
_CM_ONLY = (
    "genus",
    "cm_field",
    "kummer",
    "D",
    "prime",
    "order",
    "two_adicity",
    "min_class_number",
    "max_discriminant",
    "factors",
)
_SEARCH_ONLY = "field", "modulus", "jobs", "scheduler", "checkpoint", "budget", "abort_bound"
_ALSO_IN_GENUS_2 = "jobs", "scheduler", "checkpoint"


@click.command()
@takes_curve(optional=True, own=["order", "field", "modulus", "form"])
@click.option("--random", is_flag=True, help="Find a random curve as `search` does, and not one as `cm` does.")
@common.options(common.cm_options, common.search_options, common.form_option, common.policy_option, common.seed_option)
@common.options(common.kit_options, common.firmware_options, common.hash_option, common.json_option)
def forge(curve: AnyCurve | None, as_json: bool, random: bool, **options: Any) -> None:
    """From a curve to fast, checked C: the main job.

    Loads CURVE, or finds a curve as `cm` or `search` does. Then audits it, writes vectors and a C kit, and compiles and
    cross-checks the kit.

    --json gives curve, audit, vectors, kit, compile and check.
    """
    job = {key: options.pop(key) for key in _FORGE_OPTIONS}
    if curve is not None and (random or common.given(options)):
        raise BadInput("give either a curve or the options that find one, not both")
    asked = common.given(options)
    if asked.get("genus") == "1":
        del asked["genus"]  # It is the default, and a random curve has it too.
    for_cm = [key for key in _CM_ONLY if key in asked]
    for_search = [key for key in _SEARCH_ONLY if key in asked]
    if "genus" in asked:
        for_search = [key for key in for_search if key not in _ALSO_IN_GENUS_2]
    random = random or "derivation" in asked or (job["policy"] in ("safecurves", "brainpool") and not for_cm)
    if random and for_cm:
        raise BadInput(f"`{for_cm[0]}` is for complex multiplication, and does not go with a random curve")
    if "genus" in asked and for_search:
        advice = "; give `prime`" if for_search[0] == "field" else ""
        raise BadInput(f"`{for_search[0]}` does not go with `genus`{advice}")
    if not random and for_search:
        raise BadInput(f"`{for_search[0]}` needs `random`" + (", or `a` and `b`" if for_search[0] == "field" else ""))

    from curvewright.workflows.cm import cm
    from curvewright.workflows.forge import forge, preflight
    from curvewright.workflows.search import search

    has_no_seed = random and (asked.get("derivation") == "rfc7748" or job["policy"] == "safecurves")
    new_curve = curve is None and job["seed"] is None and "checkpoint" not in asked and not has_no_seed
    preflight(job["output"], job["prefix"], job["target"], new_curve=new_curve)
    seed = None if has_no_seed else job["seed"]  # It then chooses only the check's random cases.
    find = search if random else cm
    forged = forge(curve or find(seed=seed, form=job["form"], policy=job["policy"], **asked), **job)
    made = forged.curve
    result = {
        "ok": True,
        "curve": curve_object(made, own_form=True),
        "audit": asdict(forged.audit),
        "vectors": {"ok": True, "cases": forged.vectors},
        "kit": {"ok": True, "folder": job["output"], "files": forged.files},
        "compile": {"ok": True, "builds": forged.check.builds},
        "check": check_object(forged.check),
    }
    order = "prime order" if made.cofactor == 1 else f"cofactor {made.cofactor}"
    lines = [
        f"curve    {made.name}: {made.field.bits} bits, {order}",
        *common.audit_lines(forged.audit),
        f"vectors  {counts(forged.vectors)}: Sage and GP agree",
        f"check    {check_line(forged.check)}",
        *(f"         {line}" for line in footprint_lines(forged.check, job["prefix"])[:2] if forged.check.footprint),
        f"kit      {job['output']}: start with README.md and include/{job['prefix']}.h",
    ]
    report(as_json, result, lines)


@click.group(no_args_is_help=False)
def gen() -> None:
    """Generate a C kit."""


def report_kit(as_json: bool, output: str, lines: list[str]) -> None:
    report(as_json, {"folder": output}, [*lines, f"wrote {output}"])


@gen.command("curve")
@takes_curve()
@common.options(common.kit_options, common.firmware_options)
@common.options(common.hash_option, common.sqrt_option, common.json_option)
def gen_curve(curve: AnyCurve, as_json: bool, **options: Any) -> None:
    """ECDH, ECDSA and field arithmetic for one curve.

    --json gives folder.
    """
    from curvewright.workflows.gen import gen_curve

    report_kit(as_json, options["output"], common.audit_lines(gen_curve(curve, **options)))


@gen.command("field")
@common.options(common.field_options, common.sqrt_option, common.kit_options, common.json_option)
def gen_field(as_json: bool, **options: Any) -> None:
    """Arithmetic in one field.

    --json gives folder.
    """
    from curvewright.workflows.gen import gen_field

    gen_field(**options)
    report_kit(as_json, options["output"], [])


@gen.command("count")
@common.options(click.option("--field", required=True, metavar="F", help="Its size: p or 2^d."), common.modulus_option)
@common.options(common.kit_options, common.json_option)
def gen_count(as_json: bool, **options: Any) -> None:
    """Point counting and the search for secure curves, over one field.

    --json gives folder.
    """
    from curvewright.workflows.gen import gen_count

    gen_count(**options)
    report_kit(as_json, options["output"], [])


@gen.command("cm")
@click.option("-D", "--discriminant", "D", metavar="D,D,...", help="The discriminants that get tables.")
@common.bits_option
@click.option("--online", is_flag=True, help="Also build the polynomial of any other D at run time.")
@common.options(common.kit_options, common.json_option)
def gen_cm(as_json: bool, **options: Any) -> None:
    """Complex multiplication in C: from a seed to a curve.

    --json gives folder.
    """
    from curvewright.workflows.gen import gen_cm

    gen_cm(**common.given(options))
    report_kit(as_json, options["output"], [])


@gen.command("ephemeral")
@common.options(common.bits_option, common.kit_options, common.json_option)
def gen_ephemeral(as_json: bool, **options: Any) -> None:
    """Ephemeral curves and their key exchange in C.

    --json gives folder.
    """
    from curvewright.workflows.gen import gen_ephemeral

    gen_ephemeral(**common.given(options))
    report_kit(as_json, options["output"], [])


@click.command()
@click.argument("name", required=False)
@common.printing_options
def bench(name: str | None, as_json: bool) -> None:
    """Time our kernels beside their peers, in one run. NAME picks one benchmark or family.

    --json gives rows.
    """
    from curvewright.benchmarks.run import bench

    rows = bench(name)
    lines = [f"{'job':<40}{'ours, us':>10}  {'peer':<16}{'peer, us':>10}{'times as fast':>15}"]
    for row in rows:
        peer = f"{row['peer']:<16}{row['peer_us']:>10.5g}{row['ratio']:>15.3g}" if row["ratio"] else row["peer"]
        lines.append(f"{row['name']:<40}{row['ours_us']:>10.5g}  {peer}")
    lines += dict.fromkeys(row["note"] for row in rows if row.get("note"))
    common.report_table(as_json, {"rows": rows}, lines, rows.table())


COMMANDS = forge, gen, bench
