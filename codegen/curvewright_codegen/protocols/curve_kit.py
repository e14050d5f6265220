"""The kit of one curve: its field, and the protocols that the user chose, with all that they need."""

from collections.abc import Iterable, Iterator, Sequence

from curvewright.model import Check
from curvewright.support.errors import BadInput
from curvewright_codegen.fields.arithmetic import FieldFunctions
from curvewright_codegen.groups.law import CurveDescription, GroupLaw
from curvewright_codegen.kit import operations as op
from curvewright_codegen.kit.component import Component, Kit
from curvewright_codegen.primitives.wiping import with_wiping

from .hardening import Hardening
from .hashing import PublicHash
from .micro_ecc import MicroEcc
from .protocol import Protocol


def _wrappers(law: GroupLaw, components: Iterable[Component]) -> Iterator[Component]:
    """Yield the components that offer the functions of these in another way."""
    offered = tuple(operation for component in components for operation in component.operations())
    verifications = tuple(operation for operation in op.HARDENED if operation in offered)
    if verifications:
        yield Hardening(law.options, verifications)
    micro_ecc = MicroEcc(law.options, law, offered)
    if micro_ecc.is_of_use:
        yield micro_ecc


def _shown(protocols: Iterable[Protocol]) -> list[Component]:
    """Return what the header shows for these protocols, each component once."""
    return list(dict.fromkeys(component for protocol in protocols for component in protocol.public()))


def _summary(law: GroupLaw, protocols: Iterable[Protocol]) -> str:
    listed = f"{', '.join(protocol.title for protocol in protocols)} and field arithmetic"
    where = f"for the curve in [`curve.json`](curve.json), over a {law.field.bits}-bit field"
    return f"{listed[0].upper()}{listed[1:]}, {where}."


def curve_kit(
    field: FieldFunctions, law: GroupLaw, protocols: Iterable[Protocol], weaknesses: Sequence[Check] = ()
) -> Kit:
    """Return the kit of a valid curve. It has those of the curve's ``protocols`` that the user's choices want."""
    assert law.curve
    if law.curve.order == 2:
        raise BadInput("a kit needs a generator of odd order, and this one has order 2")
    wanted = [each for each in (*protocols, PublicHash(law.options)) if law.choices.wants(each.part)]
    first = _shown(protocol for protocol in wanted if protocol.is_in_own_form)
    shown = _shown(wanted)
    others = [component for component in shown if component not in first]
    public = [*first, field, CurveDescription(law.options, law), *others, *_wrappers(law, shown)]

    included = [component for component in (*first, *others) if isinstance(component, Protocol)]
    found = tuple(f"- **{check.name}** ({check.status}): {check.detail}" for check in weaknesses)
    return Kit(
        law.curve.name,
        _summary(law, included),
        with_wiping(public, law.field),
        main=tuple(dict.fromkeys(operation for protocol in included for operation in protocol.main)),
        power_on=tuple(dict.fromkeys(operation for protocol in included for operation in protocol.power_on)),
        strength=found or ("The audit found no weakness.",),
        weaknesses=tuple(weaknesses),
    )
