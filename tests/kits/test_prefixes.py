"""Every macro, function and file that a prefixed kit mentions is the real one, and its README can be followed."""

import re
import subprocess

import pytest

from building import shell, sources, write_kit
from curvewright import cm
from curvewright.loading.load import load_field
from curvewright.model import CurveMaker, PointCounter, PrimeField, PrimePointCounter
from curvewright.reference.fields.binary import default_field

long, full = pytest.mark.long, pytest.mark.full
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
KITS = [
    pytest.param(lambda: "secp112r1", "portable32", {"blinding": True, "verify_after_sign": True}, id="prime"),
    pytest.param(lambda: "secp160r1", "host", {}, id="host", marks=long),
    pytest.param(lambda: "E-222", "cortex-m4", {"small": True}, id="Edwards", marks=long),
    pytest.param(lambda: CurveMaker("cm", 96, (232,), True), "host", {}, id="cm", marks=long),
    pytest.param(lambda: "secp112r1", "aarch64", {"only": ("verify", "hash")}, id="hash", marks=full),
    pytest.param(lambda: "M-221", "rv32", {}, id="Montgomery", marks=long),
    pytest.param(lambda: "sect113r1", "host", {}, id="binary", marks=full),
    pytest.param(lambda: "gaudry-schost", "cortex-m0", {}, id="genus 2", marks=full),
    pytest.param(lambda: load_field("103^2"), "host", {}, id="quadratic", marks=full),
    pytest.param(lambda: CurveMaker("ephemeral", 160), "host", {}, id="ephemeral", marks=full),
    pytest.param(lambda: PointCounter(default_field(61)), "host", {}, id="binary count", marks=full),
    pytest.param(lambda: PrimePointCounter(PrimeField(2**127 - 1)), "host", {}, id="prime count", marks=full),
]


def false_mentions(kit, prefix):
    """Returns the names, with this prefix or the default one, that are mentioned but are no part of the kit."""
    texts = {path: path.read_text() for path in kit.rglob("*") if path.is_file() and path.suffix != ".json"}
    code = [COMMENT.sub("", text) for path, text in texts.items() if path.suffix in (".c", ".h")]
    code += [re.sub("#.*", "", texts[kit / name]) for name in ("Makefile", "CMakeLists.txt")]
    ours = rf"(?:{prefix}|{prefix.upper()})(?:_\w*|\.[cha]\b)"
    real = {*re.findall(ours, " ".join(code))} | {path.name for path in texts}
    real.add(prefix)
    real -= {name for name in real if name.lower().startswith(f"{prefix}{prefix.removeprefix('cw')}")}  # Twice over.
    mentioned = re.findall(rf"{ours}|(?:cw|CW)(?:_\w*|\.[cha]\b)", " ".join(texts.values()))
    # A name that ends in an underscore, such as CW_ERR_, stands for all that start so.
    return {
        name for name in mentioned if name not in real and not (name.endswith("_") and name.startswith(prefix.upper()))
    }


@pytest.mark.parametrize("prefix", ["acme", pytest.param("cw_2", marks=long)])
@pytest.mark.parametrize(("subject", "target", "choices"), KITS)
def test_a_prefixed_kit_mentions_only_names_that_it_has(tmp_path, subject, target, choices, prefix):
    assert false_mentions(write_kit(tmp_path, subject(), target, prefix, **choices), prefix) == set()


def test_a_planted_name_is_seen(tmp_path):
    readme = write_kit(tmp_path, PrimeField(103), "portable32", "acme") / "README.md"
    readme.write_text(readme.read_text() + "Pass -DCW_VALGRIND, link libcw.a, and call acme_nothing.")
    assert false_mentions(tmp_path, "acme") == {"CW_VALGRIND", "cw.a", "acme_nothing"}


SIGNING = """
#include <valgrind/memcheck.h>
#include "acme.h"
int main(void)
{
    uint8_t secret[ACME_SCALAR_BYTES] = {1}, digest[32] = {2}, signature[ACME_SIGNATURE_BYTES];
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    int status = acme_sign(signature, secret, digest, sizeof digest);
    VALGRIND_MAKE_MEM_DEFINED(&status, sizeof status);
    return status;
}
"""


@long
@pytest.mark.needs("valgrind", "cmake")
def test_the_readme_of_a_prefixed_kit_can_be_followed(tmp_path):
    kit = write_kit(tmp_path / "kit", "secp112r1", "portable32", "acme", small=True)
    readme = (kit / "README.md").read_text()
    (tmp_path / "main.c").write_text(SIGNING)

    shell("make", "CFLAGS=-O0", cwd=kit)
    assert (kit / "build" / re.search(r"# build (\S+)", readme)[1]).exists()

    def status_under_valgrind(*flags):
        shell("cc", "-O1", *flags, tmp_path / "main.c", *sources(kit), "-o", tmp_path / "main")
        return subprocess.run(
            ["valgrind", "-q", "--error-exitcode=9", tmp_path / "main"], capture_output=True
        ).returncode

    assert status_under_valgrind(re.search(r"under Valgrind, with `(\S+)`", readme)[1]) == 0
    assert status_under_valgrind() == 9

    library = re.search(r"link to `(\w+)`", readme)[1]
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.13)\nproject(user C)\nadd_subdirectory(kit)\n"
        f"add_executable(user main.c)\ntarget_link_libraries(user {library})\n"
    )
    shell("cmake", "-S", tmp_path, "-B", tmp_path / "built")
    shell("cmake", "--build", tmp_path / "built")
    shell(tmp_path / "built/user")


@full
@pytest.mark.needs("gcc-arm-none-eabi")
def test_check_names_the_macro_that_the_kit_reads(cli, tmp_path):
    kit = write_kit(tmp_path / "kit", cm(bits=31, D=427, seed="glitch"), "cortex-m4", "acme", only=("ecdh",))
    macro = re.search(r"needs a wipe of .* \((\w+)\)", cli("check kit --cflags=-Os").out)[1]
    assert f"#ifndef {macro}" in (kit / "src/wipe.c").read_text()
