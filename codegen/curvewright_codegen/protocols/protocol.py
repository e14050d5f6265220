"""What every protocol is, and what the protocols on a group's law share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from curvewright_codegen.elements.elements import Elements
from curvewright_codegen.fields.prime.scalars import ScalarField
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.kit.component import Component, Source
from curvewright_codegen.kit.signatures import KitOperation
from curvewright_codegen.multipliers.products import Products
from curvewright_codegen.primitives.hashes import Hash
from curvewright_codegen.primitives.wiping import SecretCalls


@dataclass(frozen=True)
class Protocol(Component):
    """A protocol is what `--only` chooses, by the name ``part``.

    The kit's summary calls it by its ``title``. Its ``main`` functions count towards the kit's footprint.
    One that ``is_in_own_form`` is what users of a Montgomery or Edwards curve come for, so the header opens with it.
    """

    part: ClassVar[str]
    is_in_own_form: ClassVar[bool] = False
    main: ClassVar[tuple[KitOperation, ...]]

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def power_on(self) -> tuple[KitOperation, ...]:
        """The self-test calls these functions."""
        return self.main

    def public(self) -> Iterable[Component]:
        """Return what the header shows of a kit that has this protocol. That may include other protocols."""
        return (self,)


@dataclass(frozen=True)
class OnLaw(Component):
    """A component that computes in one group."""

    law: GroupLaw

    @cached_property
    def products(self) -> Products:
        return Products(self.options, self.law)

    @property
    def scalars(self) -> ScalarField:
        return self.law.scalars


@dataclass(frozen=True)
class OnElements(Component):
    """A component that is written once for the elements of every group."""

    elements: Elements

    @property
    def scalars(self) -> ScalarField:
        return self.elements.law.scalars


def key_stack_bytes(law: GroupLaw) -> int:
    """Return the stack that any function on a secret scalar of this group declares, with signing as one of them."""
    word = law.width // 8
    element = max(law.field.limbs, law.order_limbs) * word
    hmac = (24 if law.small else 32) * Hash(law.options).word_bits  # RFC 6979's state, and HMAC's blocks and schedule.
    multiplying = Products(law.options, law).multipliers["point_mul"].stack_bytes
    countermeasures = law.choices.blinding + law.choices.verify_after_sign
    return max(multiplying, 9 * element + hmac) + countermeasures * (8 * element + 24 * word)


class SecretKeys(OnLaw):
    """The header of the functions on secret scalars."""

    @property
    def secret_stack_bytes(self) -> int:
        return key_stack_bytes(self.law)

    def needs(self) -> Iterable[Component]:
        return self.law, SecretCalls(self.options, takes_params=self.law.curve is None)

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "shared-secret.h")


class Secrets(OnLaw):
    """Diffie-Hellman on decoded values."""

    def needs(self) -> Iterable[Component]:
        yield SecretKeys(self.options, self.law)
        yield from self.products.calling("point_mul")
        yield from self.law.calling("point_encode")

    def sources(self) -> Iterable[Source]:
        return self.files("protocols", "shared_secret.c")
