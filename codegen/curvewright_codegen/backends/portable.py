"""Print a proved word program as the body of a portable C function, on the primitives of the kit's word.h."""

import textwrap
from collections import Counter

from curvewright_codegen.ir.words.builder import Builder
from curvewright_codegen.ir.words.comments import commented
from curvewright_codegen.ir.words.contract import Modulus
from curvewright_codegen.ir.words.program import Instruction, Var, Word, instructions
from curvewright_codegen.ir.words.prover import Proved
from curvewright_codegen.ir.words.reductions import Reduction

from .backend import Backend

_PRODUCTS = ("mul", "mac", "mullo")
_SHORT = 256


def print_portable(proved: Proved) -> list[str]:
    """Return the lines of the function's body.

    Every input is read before ``r`` is written. Variables are reused as soon as their values are dead.
    """
    program = proved.program
    width = program.width
    steps = commented(proved)
    reads: Counter[Word] = Counter(word for step in instructions(steps) for word in step.args)
    reads.update(program.result)
    names = {v: f"{name}[{i}]" for name, variables in program.inputs.items() for i, v in enumerate(variables)}
    if "n0" in program.inputs:
        names[program.inputs["n0"][0]] = f"p[{proved.modulus.limbs}]"
    inputs = set(names)
    declared: list[str] = []
    free: list[str] = []
    short = _short_words(proved)

    def text(word: Word) -> str:
        if isinstance(word, Var):
            return names[word]
        return str(word) if word < 10 else f"{word:#x}u"

    body: list[str] = []
    for step in steps:
        if isinstance(step, str):
            body.append(f"/* {step} */")
            continue
        args = [text(word) for word in step.args]
        if step.op in _PRODUCTS:
            args[:2] = [f"word_opaque({text(factor)})" if factor in short else text(factor) for factor in step.args[:2]]
        for word in step.args:
            reads[word] -= 1
            if isinstance(word, Var) and not reads[word] and word not in inputs:
                free.append(names[word])
        for position, out in enumerate(step.outs):
            if reads[out] or position == 0:
                if not free:
                    declared.append(f"t{len(declared)}")
                names[out] = free.pop() if free else declared[-1]
        body.append(_statement(step, [names.get(out) for out in step.outs], args, width))
        free += [names[out] for out in step.outs if out in names and not reads[out]]
    declaration = textwrap.wrap(f"limb {', '.join(declared)};", 112, subsequent_indent="     ")
    return [*declaration, "", *body, *(f"r[{i}] = {text(word)};" for i, word in enumerate(program.result))]


def _short_words(proved: Proved) -> set[Word]:
    """Return the top words of numbers that the proof allows only a few values, such as a last carry.

    An optimiser that sees two values in a factor may work out both products, and choose between them by a branch.
    So these words are hidden from it wherever they are factors.
    """
    short: set[Word] = set()
    for claim, bound in proved.bounds.items():
        if claim.words and isinstance(claim.words[-1], Var):
            bits_below_the_top = proved.program.width * (len(claim.words) - 1)
            if bound >> bits_below_the_top < _SHORT:
                short.add(claim.words[-1])
    return short


def _statement(instruction: Instruction, outs: list[str | None], args: list[str], width: int) -> str:
    out = outs[0]
    shift = instruction.args[-1]
    match instruction.op, args:
        # A word program makes a mask as 0 - flag or as flag - 1, and has no use for the borrow.
        case "sub", ("0", "0", flag) | ("0", flag, "0") if not outs[1]:
            return f"{out} = word_mask({flag});"
        case "sub", (flag, "1", "0") if not outs[1]:
            return f"{out} = ~word_mask({flag});"
        case "add" | "sub" | "mul" | "mac" as op, _:
            call = f"word_{op}(&{out}, {', '.join(args)});"
            return f"{outs[1]} = {call}" if outs[1] else call
        case "mullo", (x, y):
            return f"{out} = word_mul_low({x}, {y});"
        case "and", (x, y):
            return f"{out} = word_opaque({x}) & {y};"
        case "shl", (x, _):
            return f"{out} = {x} << {shift};"
        case "shr", (x, _) if shift == width - 1:  # This is a flag, and no optimiser may see that.
            return f"{out} = word_top_bit({x});"
        case "shr", (x, _):
            return f"{out} = {x} >> {shift};"
        case "funnel", (x, y, _) if isinstance(shift, int):
            return f"{out} = {x} >> {shift} | {y} << {width - shift};"
        case "select", (flag, x, y):
            return f"{out} = word_select({flag}, {x}, {y});"
    raise ValueError(f"portable C has no statement for {instruction.op}")


class Portable(Backend):
    name = "portable"
    template = "backends/portable.c"

    def builder(self, modulus: Modulus) -> Builder:
        return Builder(modulus, two_chains=False)

    def cost(self, modulus: Modulus, reduction: Reduction) -> int:
        cycles = {"mac": 5, "mul": 3, "mullo": 4, "add": 3, "sub": 3, "funnel": 2, "select": 2}
        return self._modelled_cost(modulus, reduction, cycles)

    def body(self, proved: Proved, array: str = "") -> list[str]:
        return print_portable(proved)


PORTABLE = Portable()
