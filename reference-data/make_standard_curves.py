"""Write standard-curves.json from the parameters that the openssl command prints.

Usage: python reference-data/make_standard_curves.py > reference-data/standard-curves.json
"""

import re
import subprocess
import sys
from dataclasses import replace
from typing import NoReturn

from curvewright.formats import std_curves, x962
from curvewright.model import Curve

SOURCES = {"nist": "FIPS 186-4", "secg": "SEC 2", "brainpool": "RFC 5639", "x962": "ANSI X9.62"}
SEC_NAMES = {"prime192v1": "secp192r1", "prime256v1": "secp256r1"}


def openssl(*arguments: str) -> bytes:
    return subprocess.run(["openssl", "ecparam", *arguments], capture_output=True, check=True).stdout


def never_compressed(*_: object) -> NoReturn:
    raise AssertionError("OpenSSL writes generators uncompressed")


def standard_curve(name: str) -> Curve:
    curve = x962.read_parameters(openssl("-name", name, "-param_enc", "explicit", "-outform", "DER"), never_compressed)
    oid = x962.read_parameters(openssl("-name", name, "-outform", "DER"), never_compressed)
    assert isinstance(curve, Curve) and isinstance(oid, str)
    names = [("nist", nist) for nist in re.findall(r"NIST CURVE: (\S+)", openssl("-name", name, "-text").decode())]
    if name in SEC_NAMES:
        names.append(("secg", SEC_NAMES[name]))
    names.append(({"s": "secg", "b": "brainpool", "p": "x962"}[name[0]], name))
    (category, first), *others = names
    aliases = tuple(map("/".join, others))
    return replace(
        curve, name=first, category=category, description=f"From {SOURCES[category]}.", oid=oid, aliases=aliases
    )


if __name__ == "__main__":
    listed = re.findall(r"^ *((?:sec[pt]|brainpool|prime)\w+) *:", openssl("-list_curves").decode(), re.MULTILINE)
    curves = [std_curves.curve_object(standard_curve(name)) for name in listed]
    description = "The NIST, SEC, Brainpool and prime X9.62 curves, written by make_standard_curves.py."
    sys.stdout.write(std_curves.json_text({"name": "standard", "desc": description, "curves": curves}))
