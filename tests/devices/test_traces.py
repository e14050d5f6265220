"""Under Debian's compilers and under current ones, no branch or address in a kit depends on a secret.

A device's kit is traced in the emulator, a kit for x86-64 runs under Valgrind, and one for AArch64 is traced in QEMU.
"""

import re
import subprocess
from itertools import chain, product

import pytest

from building import FAST, PLAIN, STRICT, driver_for, shell
from current_compilers import CLANG, GCC_AARCH64, GCC_X86_64
from curvewright.runners.builds import Build
from curvewright.runners.devices.emulator import Emulator
from curvewright.runners.devices.firmware import Firmware
from curvewright.runners.devices.measurement import leaks
from curvewright.runners.host import mismatches
from curvewright.runners.stack_scan import scan_requests
from curvewright.suites.secrets import field_twins
from curvewright.support.toolchain import kit_sources
from curvewright_codegen.targets import TARGETS
from kit_families import FAMILIES, OPTIONAL, OPTIONAL_TOYS, TOYS, write_family
from wide_products import ON_ANY_PROCESSOR

LEVELS = "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz"
CURVES = [family for family in FAMILIES if family != "square root"]


def matrix(sample, *axes):
    """Every combination. `make test-long` takes those of the sample."""
    combinations = list(product(*axes))
    assert set(sample) <= set(combinations)
    return [
        pytest.param(*each, marks=pytest.mark.long if each in sample else pytest.mark.full) for each in combinations
    ]


@pytest.fixture(scope="module")
def emulators(tmp_path_factory):
    made = {}

    def emulator(device):
        if device not in made:
            made[device] = Emulator(device.emulated_as, 10**10, tmp_path_factory.mktemp("emulator"))
        return made[device]

    return emulator


TOO_SLOW = "K-163", "GLS254", "FourQ"
# Thumb-1 has no conditional instruction but the branch, so there an optimiser's choice always shows.
ON_DEVICES = [
    *((family, "cortex-m0", "current clang", "-Os") for family in FAMILIES if family not in TOO_SLOW),
    ("prime", "cortex-m0", "current clang", "-O2 src"),
    ("prime", "cortex-m4", "current clang", "-O3"),
    ("Montgomery", "cortex-m4", "current clang", "-O2"),
    ("endomorphism", "rv32", "current clang", "-O2"),
    ("endomorphism", "cortex-m4", "gcc", "-O0"),
    ("Edwards", "rv32", "clang", "-Os"),
    ("X25519", "rv32", "clang", "-O2"),
    ("binary", "cortex-m0", "gcc", "-O2"),
]


@pytest.mark.needs("gcc-arm-none-eabi", "gcc-riscv64-unknown-elf", "clang", "lld", CLANG.name)
@pytest.mark.parametrize(
    ("family", "target", "compiler", "build"),
    matrix(
        ON_DEVICES,
        FAMILIES,
        ("cortex-m0", "cortex-m4", "rv32"),
        ("current clang", "clang", "gcc"),
        (*LEVELS, "-O2 src", "-Os src"),  # The others are of the single file, where an optimiser sees furthest.
    )
    + matrix(
        [("group", "cortex-m0", "current clang", "-Os"), ("Edwards group", "cortex-m4", "gcc", "-O0")],
        OPTIONAL_TOYS,
        ("cortex-m0", "cortex-m4", "rv32"),
        ("current clang", "gcc"),
        ("-O0", "-O2", "-Os"),
    )
    + matrix([], ("genus-2 group", "BIP-340"), ("cortex-m4", "rv32"), ("current clang", "gcc"), ("-O2",)),
)
def test_on_a_device_all_secrets_give_one_trace(tmp_path, monkeypatch, emulators, family, target, compiler, build):
    monkeypatch.setenv("CROSS_CC", {"current clang": str(CLANG.path), "clang": "clang", "gcc": ""}[compiler])
    spec, cases, twins = write_family(tmp_path, family, target)
    if family in TOYS:
        twins += field_twins(cases)
    elif family not in OPTIONAL_TOYS:  # At a real size there is time for two functions, on two secrets each.
        twins = [group[:2] for group in (twins[-2:] if family in OPTIONAL else twins[:2])]
    device = TARGETS[target].device
    level = build.split()[0]
    sources = kit_sources(tmp_path) if build.endswith("src") else (tmp_path / "cw.c",)
    firmware = Firmware(tmp_path, spec, device, Build("", (level,), sources), tmp_path / "build")
    answers = emulators(device).run(firmware.image, [*chain(*twins)], traced=True)
    assert twins and len(answers) == sum(map(len, twins)) and not any(answer.fatal for answer in answers)
    assert {cause for _, cause in leaks(twins, answers)} == set()
    known = [case for case in cases if case.operation == twins[0][0].operation][-1]
    assert emulators(device).run(firmware.image, [known])[0].text == known.expected


def driver(kit, command, flags):
    """The driver, with the single file. Valgrind's header is not among those that conda-forge's compilers bring."""
    (kit / "driver.c").write_text(driver_for(kit))
    (kit / "headers").mkdir()
    (kit / "headers/valgrind").symlink_to("/usr/include/valgrind")
    headers = "-I", kit / "include", "-isystem", kit / "headers"
    shell(*command, *STRICT, *flags, *PLAIN, *headers, "-c", kit / "cw.c", "-o", kit / "cw.o")
    shell(*command, *flags, "-O0", *PLAIN, *headers, kit / "driver.c", kit / "cw.o", "-o", kit / "driver")
    return kit / "driver"


HOST_COMPILERS = {"current gcc": GCC_X86_64.path, "current clang": CLANG.path, "gcc": "gcc", "clang": "clang"}
BACK_ENDS = {"x86-64": ("host", FAST), "portable64": ("host", ["-DCW_NO_ASM"]), "portable32": ("portable32", [])}
UNDER_VALGRIND = [
    *((family, "portable32", "current gcc", "-O2") for family in ("small", "no assembly", "binary", "Montgomery")),
    *((family, "x86-64", "current gcc", "-O2") for family in ("prime", "Edwards", "Kummer", "binary genus 2")),
    *((family, "portable64", "current gcc", "-O2") for family in ("endomorphism", "genus 2")),
    ("prime", "x86-64", "current clang", "-O3"),
    ("GLS254", "x86-64", "current gcc", "-O2"),
    ("FourQ", "x86-64", "current clang", "-O2"),
    ("binary", "portable32", "current clang", "-O2"),
]


def under_valgrind(kit, twins, compiler, flags):
    """Return the driver, and what Valgrind has to say of it when each secret is marked as undefined."""
    program = driver(kit, [HOST_COMPILERS[compiler]], [*flags, "-DSCAN_STACK", "-DCW_VALGRIND"])
    requests = scan_requests([group[0] for group in twins])
    done = subprocess.run(["valgrind", "-q", program, "scan"], input=requests, capture_output=True)
    assert len(done.stdout.splitlines()) == len(twins) > 0, done.stderr.decode()
    return program, done.stderr.decode()


@pytest.mark.needs("valgrind", "clang", CLANG.name, GCC_X86_64.name)
@pytest.mark.parametrize(
    ("family", "back_end", "compiler", "level"),
    matrix(UNDER_VALGRIND, CURVES, BACK_ENDS, HOST_COMPILERS, LEVELS)
    + matrix(
        [
            (family, "x86-64", "current gcc", "-O2")
            for family in ("small Montgomery group", "binary group", "BIP-340", "BLS12 pairing")
        ],
        OPTIONAL,
        ("x86-64", "portable32"),
        ("current gcc", "current clang"),
        ("-O2", "-Os"),
    ),
)
def test_valgrind_sees_no_use_of_a_secret(tmp_path, family, back_end, compiler, level):
    target, flags = BACK_ENDS[back_end]
    _, cases, twins = write_family(tmp_path, family, target)
    program, complaints = under_valgrind(tmp_path, twins, compiler, [level, *flags])
    assert complaints == ""
    assert mismatches(program, cases) == []


@pytest.mark.long
@pytest.mark.needs("valgrind", CLANG.name)
def test_valgrind_sees_no_use_of_a_secret_in_the_code_for_vpclmulqdq(tmp_path):
    _, _, twins = write_family(tmp_path, "GLS254", "host")
    (tmp_path / "wide.h").write_text(ON_ANY_PROCESSOR)
    assert under_valgrind(tmp_path, twins, "current clang", ["-O2", *FAST, "-include", tmp_path / "wide.h"])[1] == ""


def traces_in_qemu(kit, twins, level):
    """For each group of twins, return the different sequences of blocks that the kit's function ran."""
    flags = level, "-static", "-fno-optimize-sibling-calls"
    program, log = driver(kit, [GCC_AARCH64.path], flags), kit / "log"

    def trace(case):
        shell("qemu-aarch64", "-d", "exec,nochain", "-D", log, program, input=case.request + "\n")
        blocks = re.findall(r"Trace \d+: \S+ \[\w+/(\w+)/\S+\] ?(\S*)", log.read_text())
        functions = [function for _, function in blocks]
        start = functions.index(f"cw_{case.operation}")
        caller = functions[start - 1]
        return tuple(blocks[start : functions.index(caller, start)])

    return [{trace(case) for case in group} for group in twins]


@pytest.mark.needs("qemu-user", GCC_AARCH64.name)
@pytest.mark.parametrize(
    ("family", "level"), matrix([("prime", "-O2")], [family for family in CURVES if family in TOYS], LEVELS)
)
def test_on_aarch64_all_secrets_take_the_same_branches(tmp_path, family, level):
    _, _, twins = write_family(tmp_path, family, "aarch64")
    assert {len(traces) for traces in traces_in_qemu(tmp_path, twins[:3], level)} == {1}


def with_a_branch_in_each_mask(kit):
    mask = "    return word_opaque(0 - word_opaque(flag));"
    text = (kit / "cw.c").read_text()
    assert text.count(mask) == 1
    (kit / "cw.c").write_text(text.replace(mask, "    for (volatile limb i = flag; i; i = 0) {}\n" + mask))
    return kit


@pytest.mark.long
@pytest.mark.needs("valgrind", "qemu-user", GCC_X86_64.name, GCC_AARCH64.name)
def test_valgrind_and_qemu_see_a_planted_branch(tmp_path):
    _, _, twins = write_family(tmp_path / "x86", "Montgomery", "portable32")
    _, complaints = under_valgrind(with_a_branch_in_each_mask(tmp_path / "x86"), twins[:1], "current gcc", ["-O1"])
    assert "Conditional jump" in complaints
    _, _, twins = write_family(tmp_path / "arm", "Montgomery", "aarch64")
    (traces,) = traces_in_qemu(with_a_branch_in_each_mask(tmp_path / "arm"), twins[:1], "-O1")
    assert len(traces) > 1
