"""The processors that a kit can be generated for, as data."""

from dataclasses import dataclass, replace

from curvewright_codegen.backends.aarch64.backend import AArch64
from curvewright_codegen.backends.backend import Backend
from curvewright_codegen.backends.thumb.backend import Thumb
from curvewright_codegen.backends.thumb.machine import M0, M4, Core
from curvewright_codegen.backends.x86.backend import X86
from curvewright_codegen.ir.words.reductions import Reduction, candidates, device_candidates


@dataclass(frozen=True)
class Device:
    """A microcontroller's toolchain. ``compiler`` is the usual GCC, and ``triple`` is Clang's name for it.

    Both take the ``flags``. Clang also needs the ``clang_flags``, to call nothing but memcpy and memset.
    ``emulated_as`` names a core of the emulator, which has a ``budget`` of instructions for a build's cases.
    """

    compiler: str
    triple: str
    flags: tuple[str, ...]
    clang_flags: tuple[str, ...]
    emulated_as: str
    budget: int = 3_000_000_000


@dataclass(frozen=True)
class Foreign:
    """A host that is not this machine: its cross compiler for Linux, and the QEMU that runs its programs."""

    compiler: str
    emulator: str


@dataclass(frozen=True)
class Target:
    """``words`` is the template of its word.h. ``backend`` writes its assembly, if it has any.

    A ``hosted`` kit may use the heap, floating point and GMP. On a ``narrow`` processor secrets are multiplied by
    half words: it has no long multiplication, or on a Cortex-M3 one whose time depends on its operands.
    Beyond ``most_unrolled_limbs``, unrolled products take more flash than it has to spare.
    """

    name: str
    width: int
    words: str
    backend: Backend | None = None
    hosted: bool = False
    device: Device | None = None
    foreign: Foreign | None = None
    narrow: bool = False
    has_long_product: bool = True
    most_unrolled_limbs: int | None = None

    @property
    def reductions(self) -> tuple[Reduction, ...]:
        return device_candidates() if self.device else candidates()


def _cortex(name: str, triple: str, core: Core, emulated_as: str = "", *, has_long_product: bool = False) -> Target:
    device = Device("arm-none-eabi-gcc", triple, ("-mthumb", f"-mcpu={name}"), ("-meabi", "gnu"), emulated_as or name)
    if core.wide:  # Its UMAAL is slow to emulate.
        device = replace(device, budget=1_200_000_000)
    return Target(
        name,
        32,
        "word32.h",
        Thumb(core),
        device=device,
        narrow=not core.wide,
        has_long_product=core.wide or has_long_product,
        most_unrolled_limbs=17 if core.wide else 12,
    )


_RV32 = Device(
    "riscv64-unknown-elf-gcc", "riscv32-unknown-elf", ("-march=rv32imc", "-mabi=ilp32"), ("-mno-relax",), "rv32"
)

TARGETS = {
    target.name: target
    for target in (
        Target("host", 64, "word64.h", X86(), hosted=True),
        Target(
            "aarch64", 64, "word64.h", AArch64(), hosted=True, foreign=Foreign("aarch64-linux-gnu-gcc", "qemu-aarch64")
        ),
        Target("portable32", 32, "word32.h"),
        _cortex("cortex-m0", "thumbv6m-none-eabi", M0),
        _cortex("cortex-m3", "thumbv7m-none-eabi", M0, has_long_product=True),
        _cortex("cortex-m4", "thumbv7em-none-eabi", M4),
        _cortex("cortex-m7", "thumbv7em-none-eabi", M4),
        _cortex("cortex-m23", "thumbv8m.base-none-eabi", M0, "cortex-m33"),  # Unicorn has no model of its own.
        _cortex("cortex-m33", "thumbv8m.main-none-eabi", M4),
        Target("rv32", 32, "word32_no_flags.h", device=_RV32, most_unrolled_limbs=17),
    )
}
