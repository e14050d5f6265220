"""On AArch64 a secret meets a 64-bit multiplication only while DIT is set. QEMU shows each one's operands and mode."""

import os
import re
from collections import defaultdict
from itertools import chain

import pytest

from building import STRICT, driver_for, quick_cases, secret_twins, shell, suites_for, write_kit
from curvewright import PrimeField
from curvewright.formats.kit_json import read_spec
from curvewright.loading.load import load_field
from curvewright.model import AnyField, CurveMaker
from curvewright.runners.host import mismatches
from curvewright.suites.secrets import field_twins

pytestmark = pytest.mark.needs("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user")
long, full = pytest.mark.long, pytest.mark.full

GCC, CLANG = ("aarch64-linux-gnu-gcc",), ("clang", "--target=aarch64-linux-gnu")
WIDE_PRODUCT = re.compile(r" +(\w+):\t\w+ \t(?:mul|madd|msub|mneg|umulh|smulh)\tx\w+, x(\w+), x(\w+)")
DIT_BIT = 1 << 24
ONE_INSTRUCTION_AT_A_TIME = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}  # Its old name, and its new one.

# Linux sets this bit of AT_HWCAP from the processor's ID register. Older versions of QEMU leave it out.
AS_LINUX_REPORTS_DIT = """
#include <sys/auxv.h>
unsigned long __real_getauxval(unsigned long);
unsigned long __wrap_getauxval(unsigned long name)
{
    unsigned long features;
    __asm__("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    return __real_getauxval(name) | (name == AT_HWCAP && (features >> 48 & 15) ? HWCAP_DIT : 0);
}
"""


class Traced:
    """A kit with a main program, and the 64-bit multiplications of each of the kit's functions, by address."""

    def __init__(self, kit, *flags, compiler=GCC, single=False, main=""):
        self.spec, self.program = read_spec(kit), kit / "main"
        files = [kit / "cw.c"] if single else sorted((kit / "src").glob("*.c"))
        shell(*compiler, *STRICT, *flags, "-I", kit / "include", "-r", "-nostdlib", *files, "-o", kit / "kit.o")
        # The driver would also give the scalar of cw_point_mul to cw_point_mul_var, for which it is public.
        main = main or driver_for(kit).replace("method <= CW_COMB", "0")
        (kit / "main.c").write_text(main + AS_LINUX_REPORTS_DIT)
        inputs = "-I", kit / "include", kit / "main.c", kit / "kit.o"
        shell(*GCC, "-static", "-Wl,--wrap=getauxval", *inputs, "-o", self.program)
        own = {line.split()[-1] for line in shell("aarch64-linux-gnu-nm", "--defined-only", kit / "kit.o").splitlines()}
        self.products, function = defaultdict(dict), ""
        for line in shell("aarch64-linux-gnu-objdump", "-d", self.program).splitlines():
            if label := re.fullmatch(r"(\w+) <(.+)>:", line):
                function = label[2], label[1]
            elif (product := WIDE_PRODUCT.match(line)) and function[0] in own:
                self.products[function][int(product[1], 16)] = product[2], product[3]

    def states(self, cpu, case, addresses_by_function):
        """The registers before each instruction that runs at one of these addresses."""
        log, wanted = self.program.with_suffix(".log"), set(chain.from_iterable(addresses_by_function))
        ranges = ",".join(f"{min(each):#x}..{max(each) + 3:#x}" for each in addresses_by_function)
        options = "-cpu", cpu, "-d", "cpu,nochain", "-dfilter", ranges or "0..1", "-D", log
        shell(
            "qemu-aarch64",
            *options,
            self.program,
            input=case.request + "\n",
            env=os.environ | ONE_INSTRUCTION_AT_A_TIME,
        )
        for dump in log.read_text().split(" PC=")[1:]:
            if int(dump[:16], 16) in wanted:
                yield {name: int(value, 16) for name, value in re.findall(r"\b(\w+)=([0-9a-f]+)", f"PC={dump}")}

    def factors(self, cpu, case):
        """The address and the operands of each 64-bit multiplication that the call makes."""
        registers = {address: pair for each in self.products.values() for address, pair in each.items()}
        found = [
            (state["PC"], *(state.get(f"X{number:0>2}", 0) for number in registers[state["PC"]]))
            for state in self.states(cpu, case, self.products.values())
        ]
        if self.spec.choices.no_asm:  # The compiler may then widen two halves. Such a product always ends early.
            return [(address, x, y) if max(x, y) >> 32 else (address,) for address, x, y in found]
        return found

    def modes(self, cpu, case):
        """Whether DIT was set, at the first 64-bit multiplication of each function that has one."""
        firsts = [[min(each)] for each in self.products.values()]
        return {bool(state["PSTATE"] & DIT_BIT) for state in self.states(cpu, case, firsts)}

    def twins(self):
        """Pairs of calls that differ only in their secrets."""
        if isinstance(self.spec.subject, AnyField):
            groups = field_twins([*chain.from_iterable(suites_for(self.spec.subject, self.spec.hash).values())])
        else:
            groups = secret_twins(self.spec, quick_cases(self.spec))
        return [(group[0], group[-1]) for group in groups if not group[0].operation.endswith("_var")]

    def leaks(self, cpu="cortex-a53"):
        """The functions in which a secret changes an operand of a 64-bit multiplication."""
        pairs = self.twins()
        assert any(one.inputs != other.inputs for one, other in pairs)
        return {one.operation for one, other in pairs if self.factors(cpu, one) != self.factors(cpu, other)}

    def wrong_answers(self, cpu):
        return mismatches(self.program, quick_cases(self.spec), ["qemu-aarch64", "-cpu", cpu])


@pytest.fixture(scope="module")
def curve(tmp_path_factory):
    return Traced(write_kit(tmp_path_factory.mktemp("kit"), "secp112r1", "aarch64"), "-O2")


@long
@pytest.mark.parametrize("cpu", ["cortex-a53", "cortex-a55"])
def test_without_dit_no_secret_meets_a_64_bit_multiplication(curve, cpu):
    if cpu not in shell("sh", "-c", "qemu-aarch64 -cpu help || true").split():
        pytest.skip(f"this QEMU has no {cpu}")
    assert curve.wrong_answers(cpu) == []
    assert curve.leaks(cpu) == set()


@long
def test_with_dit_secrets_get_the_64_bit_products_in_that_mode(curve):
    assert curve.wrong_answers("max") == []
    exchanges = [case for case, _ in curve.twins() if case.operation in ("public_key", "ecdh", "sign", "fe_inv")]
    assert len(exchanges) >= 3
    for case in exchanges:
        assert curve.modes("max", case) == {True}, case.operation


@long
def test_verification_keeps_the_64_bit_products_without_dit(curve):
    case = next(case for case in quick_cases(curve.spec) if case.operation == "verify" and case.output is not None)
    firsts = [[min(each)] for (name, _), each in curve.products.items() if name == "cw_i_dit_fe_mul"]
    assert firsts and list(curve.states("cortex-a53", case, firsts))


def test_the_trace_finds_the_leak_if_the_multiplier_is_wrongly_vouched_for(tmp_path):
    kit = Traced(
        write_kit(tmp_path, PrimeField(2**61 - 1), "aarch64"), "-O1", "-DCW_FIXED_TIME_MULTIPLIER", single=True
    )
    assert {"fe_mul", "fe_inv"} <= kit.leaks()


KITS = {
    "host": ("secp128r1", "host", {}),
    "portable32": ("secp112r1", "portable32", {}),
    "small": ("secp112r1", "host", {"small": True}),
    "no assembly": ("secp112r1", "host", {"no_asm": True}),
    "endomorphism": ("secp160k1", "aarch64", {"blinding": True}),
    "binary": ("sect113r1", "aarch64", {}),
    "binary, 32 bits": ("sect113r1", "portable32", {}),
    "binary GLS": ("GLS254", "aarch64", {}),
    "edwards": ("Ed25519", "aarch64", {}),
    "montgomery": ("Curve25519", "aarch64", {}),
    "genus 2": ("genus2-p127", "aarch64", {}),
    "root by a logarithm": (PrimeField(2**224 - 2**96 + 1), "aarch64", {}),
    "quadratic": ((2**81 - 63) ** 2, "aarch64", {}),
    "device": ("secp112r1", "cortex-m4", {}),
}
USUAL = {("host", "gcc -O2"), ("portable32", "clang -O2"), ("binary", "gcc -O2"), ("root by a logarithm", "clang -O0")}


@pytest.mark.needs("clang")
@pytest.mark.parametrize(
    ("kind", "build"),
    [
        pytest.param(kind, build, marks=long if (kind, build) in USUAL else full)
        for kind in KITS
        for build in ("gcc -O2", "clang -O2", "gcc -Os", "clang -O0")
    ],
)
def test_no_kind_of_kit_leaks_from_its_single_file(tmp_path, kind, build):
    (subject, target, choices), (compiler, level) = KITS[kind], build.split()
    write_kit(tmp_path, load_field(subject) if isinstance(subject, int) else subject, target, **choices)
    kit = Traced(tmp_path, level, compiler=GCC if compiler == "gcc" else CLANG, single=True)
    assert kit.wrong_answers("cortex-a53") == []
    assert kit.leaks() == set()


@long
@pytest.mark.needs("clang", "libgmp-dev")
def test_both_copies_of_a_kit_with_a_run_time_modulus_are_clean(tmp_path):
    kit = write_kit(tmp_path, CurveMaker("ephemeral", 160))
    files = [kit / "cw.c", kit / "src/dispatch_dit.c", kit / "src/aarch64_calls.c"]
    shell(
        *CLANG,
        *STRICT,
        "-idirafter",
        f"/usr/include/{shell('cc', '-dumpmachine').strip()}",
        "-fsyntax-only",
        "-I",
        kit / "include",
        *files,
    )


# The field's inversion is given a hook, which reads the mode from within the call.
MODES = """
#include <stdio.h>
#include "cw.h"
static int mode(void) { unsigned long dit; __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit)); return dit != 0; }
void hook(void) { printf("%d", mode()); }
int main(void)
{
    cw_fe a = {{0}};
    for (unsigned long before = 0; before < 2; before++) {
        __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"(before << 24));
        cw_fe_inv(&a, &a);
        printf("%d ", mode());
    }
}
"""


@pytest.mark.parametrize(
    ("target", "single", "flags"),
    [
        ("host", True, ()),
        pytest.param("aarch64", False, (), marks=long),
        pytest.param("portable32", False, (), marks=long),
        pytest.param("aarch64", False, ("-ffreestanding", "-march=armv9-a"), marks=long),
        pytest.param("aarch64", True, ("-ffreestanding", "-DCW_HAS_DIT"), marks=long),
    ],
)
def test_dit_is_set_within_a_call_and_the_callers_mode_comes_back(tmp_path, target, single, flags):
    kit = write_kit(tmp_path, PrimeField(2**61 - 1), target)
    source = kit / ("cw.c" if single else "src/field_api.c")
    source.write_text(source.read_text().replace("    fe_inv(r, a);", "    { void hook(void); hook(); } fe_inv(r, a);"))
    program = Traced(kit, "-O1", *flags, single=single, main=MODES).program
    assert shell("qemu-aarch64", "-cpu", "max", program) == "10 11 "


@pytest.mark.needs("clang")
@pytest.mark.parametrize(("triple", "has_dit"), [("arm64-apple-macos11", True), ("aarch64-none-elf", False)])
def test_with_nobody_to_ask_dit_is_used_only_where_it_is_certain(tmp_path, triple, has_dit):
    kit = write_kit(tmp_path, PrimeField(2**61 - 1), "aarch64")
    flags = f"--target={triple}", "-ffreestanding", "-O1", "-I", kit / "include"
    listing = shell("clang", *STRICT, *flags, "-S", kit / "cw.c", "-o", "-")
    assert ("\tmsr\t" in listing, "\tumulh\t" in listing) == (has_dit, has_dit)
