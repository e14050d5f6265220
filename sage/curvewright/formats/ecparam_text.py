"""What `openssl ecparam -text -noout` prints."""

import re

from ..errors import BadInput
from ..model import Curve, Field
from .elements import binary_field, prime_field, reduced
from .x962 import Decompress, read_generator

_LABEL = re.compile(
    r"^[ \t]*(Prime|Polynomial|A|B|Generator|Order|Cofactor|Seed|[A-Z][A-Za-z0-9 -]{5,20})(?: \(\w+\))?:", re.M
)


def looks_like(text: str) -> bool:
    return "ASN1 OID:" in text or "Field Type:" in text


def read_text(text: str, decompress: Decompress) -> Curve | str:
    """The curve, or its name."""
    parts = _LABEL.split("\n".join(line for line in text.splitlines() if line.strip()))
    values = dict(zip(parts[1::2], parts[2::2], strict=True))
    if len(values) < len(parts) // 2:
        raise BadInput("the text has more than one curve")
    if "ASN1 OID" in values:
        return values["ASN1 OID"].strip().partition("\n")[0].strip()

    def octets(label: str) -> bytes:
        """OpenSSL prints a long number as hex pairs with colons, and a short one in decimal, then maybe in hex."""
        if label not in values:
            raise BadInput(f"the text has no {label}")
        lines = [line.strip() for line in values[label].splitlines()]
        if short := re.fullmatch(r"(\d{1,20})(?: \(0x\w+\))?", lines[0] if lines else ""):
            return int(short[1]).to_bytes(9)
        pairs = re.match(r"(?:[0-9a-fA-F]{2}:)*[0-9a-fA-F]{2}(?= |$)", " ".join(lines).strip().replace(": ", ":"))
        if not pairs:
            raise BadInput(f"the text's {label} is damaged or cut short")
        return bytes.fromhex(pairs[0].replace(":", ""))

    def number(label: str) -> int:
        return int.from_bytes(octets(label))

    field: Field
    if "Polynomial" in values:
        field = binary_field(i for i, bit in enumerate(reversed(f"{number('Polynomial'):b}")) if bit == "1")
    else:
        field = prime_field(number("Prime"))
    a, b = (reduced(number(label), field, label) for label in "AB")
    generator = read_generator(octets("Generator"), field, a, b, decompress)
    seed = octets("Seed") if "Seed" in values else b""
    return Curve(field, a, b, generator, number("Order"), number("Cofactor"), seed=seed)
