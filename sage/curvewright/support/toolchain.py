"""Run the C compiler."""

import gc
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from .errors import BadInput, CouldNotFinish
from .private import NotPrivate, guarded_path

NATIVE = ("-O2", "-march=native")
DEFAULT = ("-O2",)  # As in a kit's Makefile.
THREADS = max(2, os.cpu_count() or 2)


def compiler(variable: str = "CC", default: str = "cc", package: str = "gcc or clang") -> list[str]:
    """The command in that environment variable, or the default."""
    try:
        command = shlex.split(os.environ.get(variable, "")) or [default]
    except ValueError as error:
        raise CouldNotFinish(f"{variable} is not a command: {error}") from None
    if not shutil.which(command[0]):
        raise CouldNotFinish(f"no C compiler: {command[0]} was not found; install {package}, or set {variable}")
    return command


def parse_flags(text: str | Sequence[str]) -> tuple[str, ...]:
    """The user's flags for the compiler: a list, or a text that is split as a shell would. No shell sees them."""
    try:
        return tuple(shlex.split(text) if isinstance(text, str) else text)
    except ValueError as error:
        raise BadInput(f"`cflags` cannot be split into words: {error}") from None


def compile_c(arguments: Sequence[str | Path], output: Path, what: str, program: Sequence[str] = ()) -> Path:
    command = [*(program or compiler()), *map(str, arguments), "-o", str(output)]
    environment = os.environ | {"TMPDIR": str(output.parent)}  # The compiler's own files are as private as its output.
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL, env=environment
    )
    if done.returncode or not output.exists():
        lines = done.stderr.splitlines() or [f"the compiler {command[0]} ended with status {done.returncode}"]
        cause = next((line for line in lines if "error" in line.lower() or "undefined" in line), lines[0])
        advice = "; install GMP's headers (Debian: libgmp-dev)" if "gmp.h" in cause else ""
        raise CouldNotFinish(f"cannot compile {what}: {cause.strip()}{advice}")
    return output


def macros(flags: Sequence[str | Path], header: str | Path = os.devnull) -> list[str]:
    """The definitions that hold after a header, or before any. Each is a name, and its value if it has one."""
    command = [*compiler(), *map(str, flags), "-dM", "-E", "-x", "c", str(header)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)
    return [line.removeprefix("#define ").strip() for line in done.stdout.splitlines()]


def kit_sources(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted((folder.resolve() / "src").glob("*.c")))


def kit_arguments(folder: Path, sources: Sequence[Path] = ()) -> list[str | Path]:
    return ["-I", folder.resolve() / "include", *(sources or kit_sources(folder))]


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """Give threads that wait on programs.

    PARI's objects must not be collected in another thread, so the garbage is collected first.
    """
    gc.collect()
    pool = ThreadPoolExecutor(THREADS)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _temporary_root() -> Path:
    """Return the first of the usual temporary folders in which no other user can replace a folder of ours."""
    try:
        return guarded_path(Path(gettempdir()))
    except NotPrivate:
        for other in ("/tmp", "/var/tmp"):
            with suppress(OSError):
                return guarded_path(Path(other))
        raise


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Give a private folder for the length of the block. Programs are built and run in it."""
    try:
        with TemporaryDirectory(prefix="curvewright-", dir=_temporary_root()) as name:
            yield Path(name)
    except OSError as error:
        raise CouldNotFinish(f"cannot work in a temporary folder: {error.strerror or error}") from None
