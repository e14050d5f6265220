"""Check the options of a kit, before its subject is known."""

from collections.abc import Sequence

from curvewright.model import KIT_PARTS, LANGUAGES, KitChoices
from curvewright.reference.square_roots.methods import METHODS
from curvewright.support.errors import BadInput
from curvewright.support.integers import IntegerLike, parse_integer
from curvewright_codegen.kit.render import check_prefix
from curvewright_codegen.targets import TARGETS, Target

MOST_TABLE_KIB = 4096
PartNames = str | Sequence[str] | None


def checked_target(prefix: str, target: str) -> Target:
    check_prefix(prefix)
    if target not in TARGETS:
        raise BadInput(f"the target must be one of {', '.join(TARGETS)}, not {target!r}")
    return TARGETS[target]


def is_small(optimize: str | None, default: bool) -> bool:
    if optimize not in (None, "speed", "size"):
        raise BadInput(f"`optimize` must be speed or size, not {optimize!r}")
    return optimize == "size" if optimize else default


def curve_choices(
    optimize: str | None,
    no_asm: bool,
    blinding: bool,
    verify_after_sign: bool,
    only: PartNames,
    table_size: IntegerLike | None,
    with_: PartNames = None,
    bindings: str | None = None,
) -> KitChoices:
    small, kib = is_small(optimize, False), 0 if table_size is None else parse_integer(table_size, "`table_size`")
    if table_size is not None and not 1 <= kib <= MOST_TABLE_KIB:
        raise BadInput(f"`table_size` is in KiB, from 1 to {MOST_TABLE_KIB}")
    if kib and small:
        raise BadInput("`table_size` needs `optimize` speed: a small kit has no table")
    language = "" if bindings is None else str(bindings).strip().lower()
    if bindings is not None and language not in LANGUAGES:
        raise BadInput(f"`bindings` must be {' or '.join(LANGUAGES)}, not {bindings!r}")
    listed, extra = parts(only, "only"), parts(with_, "with_")
    return KitChoices(small, no_asm, blinding, verify_after_sign, listed, kib, extra, language)


def parts(listed: PartNames, option: str) -> tuple[str, ...]:
    """Return the parts that the user gave to this option, in their usual order."""
    if listed is None:
        return ()
    named = [str(name).strip().lower() for name in (listed.split(",") if isinstance(listed, str) else listed)]
    unknown = [name for name in named or [""] if name not in KIT_PARTS]
    if unknown:
        raise BadInput(f"`{option}` takes any of {', '.join(KIT_PARTS)}, with commas; not {unknown[0]!r}")
    return tuple(name for name in KIT_PARTS if name in named)


def checked_sqrt(method: str) -> str:
    if method not in METHODS:
        raise BadInput(f"`sqrt` must be one of {', '.join(METHODS)}, not {method!r}")
    return method
