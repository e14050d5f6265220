"""Our own JSON, in which a test names an operation and its inputs. It has Wycheproof's envelope."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from curvewright.formats import std_curves
from curvewright.formats.vector_terms import INPUTS
from curvewright.model import AnyCurve, AnyField
from curvewright.support.integers import shorten
from curvewright.support.stored import Json

from .examinee import Examinee, another_curve
from .hashes import require_nonce_hash
from .records import Call, NotApplicable, Record

# The outputs of these operations depend on the kit's hash, which gives both its nonces and its HMAC.
SIGNING = "sign", "sign_hedged", "sign_recoverable", "hmac", "hkdf_extract", "hkdf_expand", "hkdf"


def envelope_record(test: Json, calls: Callable[[], list[Call]]) -> Record:
    """A test without flags gets its verdict for one, so that every failure has a heading."""
    if type(test["tcId"]) is not int:
        raise ValueError(f"a tcId is {shorten(repr(test['tcId']))}, not a number")
    flags = tuple(map(str, test.get("flags") or [str(test.get("result")).capitalize()]))
    return Record(test["tcId"], f"test {test['tcId']}", flags, str(test.get("comment", "")), calls)


def judged(test: Json, operation: str, inputs: tuple[bytes, ...], output: bytes) -> Call:
    """The call, under the test's verdict."""
    result = test["result"]
    if result not in ("valid", "acceptable", "invalid"):
        raise ValueError(f"its result is {shorten(repr(result))}, not valid, acceptable or invalid")
    return Call(operation, inputs, None if result == "invalid" else output, result == "acceptable")


def inputs_named(operation: str, values: Mapping[str, str]) -> tuple[bytes, ...]:
    if operation not in INPUTS:
        raise NotApplicable(f"of the unknown operation {shorten(operation)}")
    return tuple(bytes.fromhex(values[name]) for name in INPUTS[operation])


def subject_of(group: Json) -> AnyCurve | AnyField:
    if "curve" in group:
        return std_curves.read_curve(group["curve"])
    field = group["field"]
    return std_curves.read_quadratic_field(field) if "base" in field else std_curves.read_field(field)


def _require_subject(examinee: Examinee, subject: AnyCurve | AnyField | None) -> None:
    if isinstance(subject, AnyCurve):
        if not (isinstance(examinee.model, AnyCurve) and examinee.model.parameters == subject.parameters):
            raise another_curve(subject.name)
    elif subject != examinee.field:
        raise NotApplicable("for another field" if subject else "for no curve or field")


def _calls(examinee: Examinee, subject: AnyCurve | AnyField | None, group: Json, test: Json) -> list[Call]:
    _require_subject(examinee, subject)
    operation = test["operation"]
    if operation in SIGNING:
        require_nonce_hash(group["sha"], examinee.hash)
    return [judged(test, operation, inputs_named(operation, test), bytes.fromhex(test["output"]))]


def own_records(document: Json, examinee: Examinee) -> Iterator[Record]:
    for group in document["testGroups"]:
        subject = subject_of(group) if group.keys() & {"curve", "field"} else None
        for test in group["tests"]:
            yield envelope_record(test, partial(_calls, examinee, subject, group, test))
