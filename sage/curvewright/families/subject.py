"""What a kit can be generated for: a field, a curve, or a job such as counting."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic, Self, TypeVar

from curvewright.model import Case, Check, KitChoices
from curvewright.suites.collect import STANDARD_SEED, Suites
from curvewright.suites.secrets import (
    WITH_SECRETS,
    Twins,
    accepted_cases,
    operand_twins,
    takes_operands,
    with_other_secrets,
)
from curvewright.support.errors import BadInput
from curvewright.support.seeds import Stream
from curvewright_codegen.kit.component import Kit
from curvewright_codegen.kit.options import KitOptions
from curvewright_codegen.targets import Target

S = TypeVar("S", covariant=True)


@dataclass(frozen=True)
class Subject(ABC, Generic[S]):
    """A subject binds the ``model`` of the thing to its test cases and to its C.

    A kit that ``searches`` needs to divide, and may take far longer for one request than others do.
    """

    model: S
    searches: ClassVar[bool] = False

    @property
    @abstractmethod
    def bits(self) -> int:
        """The size of its field."""

    @abstractmethod
    def require_valid(self, target: Target) -> None:
        """Refuse a subject that was read from a file and is not valid."""

    @abstractmethod
    def kit(self, options: KitOptions, weaknesses: Sequence[Check] = ()) -> Kit: ...

    @abstractmethod
    def command(self, verb: str = "") -> str:
        """The words after "curvewright" that generate its kit again. Only a curve's may have another ``verb``."""

    @abstractmethod
    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        """The vectors that its kit must pass."""

    @abstractmethod
    def random_cases(self, options: KitOptions, stream: Stream) -> Iterable[Case]:
        """What a check adds to those: a few random cases of each main operation, and any that only a kit must meet."""

    def asked_for(self, parts: tuple[str, ...]) -> Self:
        """Return the subject with these parts too, in its kit and in its vectors. Only a curve has parts."""
        return self

    def default_hash(self) -> str:
        return ""

    def own_files(self) -> dict[str, str]:
        """What its kit holds beside the code."""
        return {}

    def check_choices(self, choices: KitChoices) -> None:
        if choices != KitChoices(choices.small, choices.no_asm):
            raise BadInput(
                "the choice of parts, of countermeasures, of a table or of bindings needs the kit of a curve"
            )

    def secret_twins(self, cases: Sequence[Case], hash_name: str) -> list[Twins]:
        """Twins for each operation among the cases that takes a secret, and for exchanges with special peers."""
        accepted, stream = accepted_cases(cases), Stream(bytes(32), "secret twins")
        names = [name for name in WITH_SECRETS if name in accepted]
        models = [(accepted[name][-1], 3) for name in names if not takes_operands(name)]
        if "ecdh" in accepted:
            models += [(case, 2) for case in self._special_peers(accepted["ecdh"])]
        is_usable = partial(self._is_comparable, hash_name)
        twins = [with_other_secrets(case, self._order_in(case), stream, count, is_usable) for case, count in models]
        twins += [group for name in names if takes_operands(name) for group in operand_twins(accepted[name])]
        return [group for group in twins if len(group) > 1]

    def _order_in(self, case: Case) -> int:
        """Return the order of the group which a case with a secret is on."""
        raise NotImplementedError

    def _special_peers(self, exchanges: Sequence[Case]) -> Iterable[Case]:
        return ()

    def _is_comparable(self, hash_name: str, case: Case) -> bool:
        """Whether this call must take the usual time."""
        return True
