"""The scan of the stack tells a secret from what an interrupt, an address or a pipe changes."""

import subprocess
import sys
import time

import pytest

from building import driver_in, write_kit
from curvewright.model import Case
from curvewright.runners.stack_scan import scan_requests, stack_leaks

TWINS = [Case("public_key", (bytes([secret]),), b"", "Random", "a secret") for secret in (1, 2, 3)]

# It stands for a kit's driver. One call in each period is interrupted, and then leaves another stack.
# Its process id stands for the addresses on a stack, which are drawn anew for each process.
DRIVER = """
import hashlib, os, sys
number = 0
while request := sys.stdin.buffer.read({size}):
    number += 1
    secret = hashlib.sha256(request).hexdigest() if {leaks} else ""
    print(f"{{number % {period} == 0}}{{os.getpid()}}{{secret}} 100")
"""


@pytest.mark.parametrize("leaks", [False, True])
@pytest.mark.parametrize("period", [2, len(TWINS)])
def test_an_interrupt_is_no_leak_and_hides_none(tmp_path, leaks, period):
    driver = tmp_path / "driver.py"
    driver.write_text(DRIVER.format(size=len(scan_requests(TWINS[:1])), leaks=leaks, period=period))
    found = [mismatch.got for mismatch in stack_leaks(driver, [TWINS], [sys.executable])]
    assert found == (["a leak: public_key left on the stack what depends on its secret"] if leaks else [])


@pytest.mark.long
@pytest.mark.needs("clang")
def test_a_request_leaves_the_same_stack_in_whatever_pieces_it_comes(tmp_path, monkeypatch):
    """At -O1 Clang pads a frame with a register that read() has set."""
    monkeypatch.setenv("CC", "clang")
    kit = write_kit(tmp_path, "secp112r1", "portable32", only=("ecdh",))
    program = driver_in(kit, ["-O1", "-DSCAN_STACK"], tmp_path / "driver")
    request = scan_requests([Case("public_key", ((7).to_bytes(14),), b"", "Random", "a secret")])
    answers = []
    with subprocess.Popen([program, "scan"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as driver:
        for cut in (0, 100, 5000):
            driver.stdin.write(request[:cut])
            time.sleep(0.2)  # The driver reads the first piece meanwhile.
            driver.stdin.write(request[cut:])
            answers.append(driver.stdout.readline())
    assert len(set(answers)) == 1 and int(answers[0].split()[1]) > 1000
