"""From a kit to all its files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from curvewright.model import Case
from curvewright.support.data import bibliography
from curvewright.support.errors import CouldNotFinish

from .aarch64_calls import AArch64Calls, needs_calls
from .component import Component, Decision, Kit, with_needs
from .driver import Driver
from .errors import KitError
from .render import Dialect
from .self_test import SelfTest, power_on_answers
from .single_file import HELPERS, has_guard, including_first, single_file
from .tiers import Dispatch, Tier, TierFile, tiers_of


@dataclass(frozen=True)
class Edition:
    """A kit as it is printed. ``command`` prints it again, and holds no text of the user's but the prefix."""

    kit: Kit
    prefix: str
    command: str
    known_answers: Sequence[Case] = ()

    @cached_property
    def self_test(self) -> tuple[SelfTest, ...]:
        """The self-test, alone in a tuple, which is empty if there are no known answers."""
        tables = tuple(test for component in self._needed for test in component.table_tests())
        answers = power_on_answers(self.kit.power_on, self.known_answers)
        return (SelfTest(self.kit.options, answers, tables),) if answers else ()

    @cached_property
    def _needed(self) -> list[Component]:
        return with_needs(self.kit.public)

    @property
    def public(self) -> tuple[Component, ...]:
        return *self.kit.public, *self.self_test

    @property
    def errors(self) -> list[KitError]:
        used = {KitError.FAULT, *(error for component in self.public for error in component.errors())}
        return [error for error in KitError if error in used]

    @property
    def decisions(self) -> list[Decision]:
        return [row for component in self._needed for row in component.decisions()]

    @property
    def proofs(self) -> list[str]:
        return list(dict.fromkeys(sentence for component in self._needed for sentence in component.proofs()))

    @property
    def tiers(self) -> list[Tier]:
        return tiers_of(self.kit)

    @property
    def dialect(self) -> Dialect:
        options = self.kit.options
        shares_helpers = options.target.device is not None or (options.choices.small and not options.target.hosted)
        return Dialect(self.prefix, self.kit.run_time_modulus, shares_helpers, options.has_copies)

    @cached_property
    def sources(self) -> dict[str, str]:
        """The texts of src/, by their names."""
        render, components = self.dialect.render, (*self._needed, *self.self_test)
        sources = [source for component in components for source in component.sources()]
        texts: dict[str, str] = {}
        for source in sources:
            text = render(source.template, source.plan, components)
            if texts.setdefault(source.name, text) != text:
                raise CouldNotFinish(f"two components of the kit print different files of the name {source.name}")
        if self.dialect.shares_helpers:
            headers = [name for name, text in texts.items() if name.endswith(".h") and has_guard(text)]
            texts[HELPERS] = render("kit/helpers.c", headers)
        texts = dict(sorted(texts.items()))
        files = texts | (self._dispatching(texts) if self.tiers else {})
        if needs_calls(self.kit.options):
            files |= self._calls_on_aarch64({name: files[name] for name in texts})
        return dict(sorted(files.items()))

    def _calls_on_aarch64(self, texts: dict[str, str]) -> dict[str, str]:
        """The files that set DIT, and each C file with their header.

        The self-test stays outside, so that it calls the public functions and tests the copies that they choose.
        """
        of_self_test = {source.name for part in self.self_test for source in part.sources()}
        inside = {name: text for name, text in texts.items() if name not in of_self_test}
        operations = [each for part in self.kit.public for each in part.operations()]
        calls = AArch64Calls([], operations, inside, self.kit.options.has_copies)
        files = {name: including_first("aarch64-calls.h", text) for name, text in inside.items() if name.endswith(".c")}
        return files | {name: self.dialect.render(template, calls) for name, template in calls.templates.items()}

    def _dispatching(self, texts: dict[str, str]) -> dict[str, str]:
        """The files that choose a tier, and each C file with their header."""
        render, operations = self.dialect.render, [each for part in self.public for each in part.operations()]
        dispatch = Dispatch(self.tiers, operations, texts)
        return (
            {name: including_first("dispatch-tiers.h", text) for name, text in texts.items() if name.endswith(".c")}
            | {name: render(f"kit/dispatch/{name}", dispatch) for name in ("dispatch-tiers.h", "dispatch.c")}
            | {
                f"dispatch_{tier.name}.c": render("kit/dispatch/tier.c", TierFile(tier, dispatch))
                for tier in self.tiers
            }
        )

    @property
    def citations(self) -> dict[str, str]:
        """The works that the C cites."""
        text = "".join([*self.sources.values(), self.header])
        return {key: work for key, work in bibliography().items() if f"[{key}]" in text}

    @cached_property
    def header(self) -> str:
        return self.dialect.render("kit/header.h", self)

    def files(self) -> dict[str, str]:
        render = self.dialect.render
        code = {f"src/{name}": text for name, text in self.sources.items()}
        code[f"{self.prefix}.c"] = single_file(self.sources)
        code[f"include/{self.prefix}.h"] = self.header
        code |= {each.name: render(each.template, each.plan) for part in self.public for each in part.extras()}
        code["test/operations.h"] = render("kit/driver/operations.h", Driver(self.kit))
        code["test/selftest.c"] = render("kit/driver/selftest.c", self)
        builds = {name: render(f"kit/{name}", self) for name in ("Makefile", "CMakeLists.txt")}
        return self.with_notices(code, builds) | {
            name: render(f"kit/{name}", self) for name in ("README.md", "LICENSE")
        }

    def with_notices(self, code: Mapping[str, str], builds: Mapping[str, str]) -> dict[str, str]:
        """Return the files, each opening with the command. ``code`` has C's comments, and ``builds`` the shell's."""
        notice = f"Generated by `{self.command}`. Do not edit."
        noticed = {path: f"/* {notice}\n * SPDX-License-Identifier: MIT */\n\n{text}" for path, text in code.items()}
        return noticed | {path: f"# {notice}\n{text}" for path, text in builds.items()}
