"""How a kit's public functions are entered when it is compiled for AArch64, whatever its target."""

from collections.abc import Mapping
from dataclasses import dataclass

from .options import KitOptions
from .signatures import KitOperation
from .tiers import Dispatch

# These read only public values. Any other function may be given a secret, even as an element or as bytes to hash.
_PUBLIC_ENDINGS = ("_var", "_der")
_PUBLIC_NAMES = (
    "recover",
    "cm",
    "far_coefficients",
    "ephemeral",
    "count",
    "early_abort",
    "search",
    "borchardt_norm",
    "kills",
)


def is_public(operation: KitOperation) -> bool:
    """Whether the time that this function takes is free to depend on all its inputs."""
    name = operation.name
    return name.endswith(_PUBLIC_ENDINGS) or name in _PUBLIC_NAMES or "verify" in name or name.startswith("counter_")


def needs_calls(options: KitOptions) -> bool:
    """Whether a kit gets these files. DIT can be set only by assembly, and a microcontroller does not have it."""
    return options.has_secrets and not options.choices.no_asm and not options.target.device


@dataclass(frozen=True)
class AArch64Calls(Dispatch):
    """A kit that ``has_copies`` is compiled a second time, with the 64-bit products that DIT makes safe."""

    has_copies: bool

    @property
    def guarded(self) -> list[KitOperation]:
        """The functions that run with DIT set."""
        return [operation for operation in self.operations if not is_public(operation)]

    @property
    def templates(self) -> Mapping[str, str]:
        """Each new file of src/, with its template."""
        if not self.guarded:
            return {"aarch64-calls.h": "kit/aarch64/no-secrets.h"}
        files = {"aarch64-calls.h": "kit/aarch64/calls.h", "aarch64_calls.c": "kit/aarch64/calls.c"}
        return files | ({"dispatch_dit.c": "kit/aarch64/wide_copy.c"} if self.has_copies else {})
