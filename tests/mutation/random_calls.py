"""The vectors that anyone would write first, to set ours beside: valid calls on random inputs."""

from building import ask
from curvewright.model import Case

_KEYS = 200


class _Inputs:
    """Random valid inputs. What must be computed, such as a key or a signature, comes from the sound kit."""

    def __init__(self, curve, program, rng):
        self.curve, self.program, self.rng = curve, program, rng
        secrets = [self._number(curve.order, curve.scalar_bytes) for _ in range(_KEYS)]
        self.keys = list(zip(secrets, ask(program, [("public_key", secret) for secret in secrets]), strict=True))

    def _number(self, bound, length):
        return self.rng.randrange(1, bound).to_bytes(length)

    def _call(self, *request):
        [answer] = ask(self.program, [request])
        return answer

    def _for_eddsa(self, operation, message):
        seed = self.rng.randbytes(self.curve.field.bits // 8 + 1)
        if operation.endswith(("context", "prehashed")):
            signed = [self.rng.randbytes(64), self.rng.randbytes(8)]  # A message or a prehash, and a context.
            if "sign" in operation:
                return [seed, *signed]
            signature = self._call(operation.replace("verify", "sign"), seed, *signed)
            return [signature, self._call("eddsa_public_key", seed), *signed]
        if "verify" in operation:
            return [self._call("eddsa_sign", seed, message), self._call("eddsa_public_key", seed), message]
        return [self._call("eddsa_expand", seed) if "expanded" in operation else seed, message]

    def draw(self, operation):
        """The inputs of the operation, perhaps followed by some that only its relatives take."""
        field, rng = self.curve.field, self.rng
        (secret, point), (other_secret, other) = rng.sample(self.keys, 2)
        digest = rng.randbytes(32)
        match operation.split("_"):
            case ["fe", *_]:
                return [self._number(field.size, field.bytes) for _ in range(2)]
            case ["secret", "from", "random"]:
                return [rng.randbytes(self.curve.scalar_bytes + 16)]
            case ["public", "key"] | ["ecdh", *_] | ["point", "mul"]:
                return [secret, other]
            case ["point", *_]:
                return [point, other]
            case ["sign", *_]:
                return [secret, digest, rng.randbytes(32)]
            case ["verify", *_] | ["signature", "to", "der"]:
                return [self._call("sign", secret, digest), point, digest]
            case ["signature", "from", "der"]:
                return [self._call("signature_to_der", self._call("sign", secret, digest))]
            case ["xdh", *_]:
                return [rng.randbytes(field.bytes), rng.randbytes(field.bytes)]
            case ["eddsa", *_]:
                return self._for_eddsa(operation, digest)
            case ["kummer", *_]:
                return [secret, self._call("kummer_public_key", other_secret)]
        raise ValueError(f"no random inputs are known for {operation}")


def random_cases(curve, cases, program, rng):
    """One valid random call for each of the cases, of the same operation. The sound kit gives the answers."""
    inputs = _Inputs(curve, program, rng)
    requests = [(case.operation, *inputs.draw(case.operation)[: len(case.inputs)]) for case in cases]
    answers = ask(program, requests)
    refused = {request[0] for request, answer in zip(requests, answers, strict=True) if answer is None}
    assert refused <= {"fe_sqrt", "xdh"}, f"random calls were refused: {refused}"  # No squares, or on the twist.
    return [
        Case(operation, tuple(drawn), answer, "Random", "")
        for (operation, *drawn), answer in zip(requests, answers, strict=True)
    ]
