"""The program that answers test requests with a kit's public functions."""

from collections.abc import Iterator
from dataclasses import dataclass

from .component import Component, Kit
from .render import Dialect
from .signatures import KitOperation

SCAN_INPUT_BYTES = 4096  # The room for each input of a request whose stack is scanned.


@dataclass(frozen=True)
class Driver:
    kit: Kit
    scan_input_bytes: int = SCAN_INPUT_BYTES

    @property
    def by_hand(self) -> list[Component]:
        """The components that bring code of their own, and of which the kit has a function.

        That code also meets kits of earlier releases. So where it calls a function that was added after the
        component's first release, it must test a macro of the kit's header.
        """
        offered = set(self.kit.operations)
        return [part for part in self.kit.public if part.driver and not offered.isdisjoint(part.operations())]

    @property
    def calls(self) -> Iterator[tuple[str, str, str]]:
        """Yield, for each other operation, its name, the size of its output, and the call."""
        for operation in self.kit.operations:
            if not operation.driven_by_hand:
                call = f"cw_{operation.name}({operation.arguments('q->out', 'in[{}].data', 'in[{}].len')})"
                output = operation.output
                if output and output.unpacker:
                    call = f"{output.unpacker}(q, {call})"
                elif operation.success:
                    call = f"{call} != {operation.success}"
                elif not operation.has_result:
                    call = f"({call}, 0)"
                yield operation.name, output.size if output else "0", _guarded(operation, call)


def _guarded(operation: KitOperation, call: str) -> str:
    """A function is not told the length of a public input of a fixed size. So its caller refuses any other length."""
    wrong = [
        f"in[{place}].len != {parameter.size}"
        for place, parameter in enumerate(operation.inputs)
        if parameter.size and not parameter.secret
    ]
    return f"{' || '.join(wrong)} ? refuse(q) : {call}" if wrong else call


def driver_source(kit: Kit, prefix: str, *, firmware: bool = False) -> str:
    """Return the C of a program that reads requests on standard input. As ``firmware``, the emulator calls it."""
    return Dialect(prefix).render("kit/driver/firmware.c" if firmware else "kit/driver/main.c", Driver(kit))
