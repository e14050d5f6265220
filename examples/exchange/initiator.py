"""Agree on a key with a C process over a pipe, on a twist-secure curve that neither party chose.

curvewright gen ephemeral --bits 256 -o kit
cc -O2 -march=native -Ikit/include responder.c kit/src/*.c -lgmp -o responder
python initiator.py ./responder
"""

import sys
from subprocess import PIPE, Popen

from curvewright import KeyExchange


def main(command: list[str]) -> None:
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as responder:

        def swap(message: bytes) -> bytes:
            assert responder.stdin and responder.stdout
            responder.stdin.write(message)
            responder.stdin.flush()
            return responder.stdout.read(len(message))

        party = KeyExchange("initiator", session=b"example", bits=256, twist_secure=True)
        nonce = party.reveal(swap(party.commitment))
        curve = party.combine(swap(nonce))
        key = party.key(swap(party.public_key))
        print(f"curve   {curve.name}\nPython  {key.hex()}\nC       {responder.communicate()[1].decode()}")


if __name__ == "__main__":
    main(sys.argv[1:])
