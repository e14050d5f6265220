"""The files that make a kit's folder a crate."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from curvewright_codegen.kit.component import Structure
from curvewright_codegen.kit.parameters import Object
from curvewright_codegen.kit.printing import Edition
from curvewright_codegen.protocols.group import GroupFunctions

from .functions import Wrapper, prose, type_name, wrapper_of
from .traits import Traits

# Published protocol crates are divided between these two versions of ff and group, so the crate serves both.
TRAIT_VERSIONS = 13, 14
_FOLDER = "bindings/rust"


@dataclass(frozen=True)
class Crate:
    """``scalar_generator`` generates the multiplicative group modulo the order of the kit's curve."""

    edition: Edition
    scalar_generator: int
    trait_versions = TRAIT_VERSIONS
    prose = staticmethod(prose)
    type_name = staticmethod(type_name)

    @cached_property
    def wrappers(self) -> list[Wrapper]:
        return [wrapper_of(operation) for part in self.edition.public for operation in part.operations()]

    @property
    def structures(self) -> dict[str, Structure]:
        return {name: each for part in self.edition.public for name, each in part.structures().items()}

    @property
    def states(self) -> set[str]:
        """The structures that functions change in place. The others are values, which may be copied."""
        parameters = (each for wrapper in self.wrappers for each in wrapper.operation.parameters)
        return {each.type.c_type for each in parameters if each.is_context and isinstance(each.type, Object)}

    @property
    def constants(self) -> Iterator[tuple[str, str, str]]:
        """Yield the name, the type and the value of each of the header's macros that callers use."""
        start = f"{self.edition.prefix.upper()}_"
        for name, value in re.findall(rf"^#define {start}(\w+) (\S.*)$", self.edition.header, re.MULTILINE):
            if name.endswith("_BYTES"):
                yield name, "usize", value.replace(start, "").strip("()")
            elif value.startswith('"'):
                yield name, "&str", value
            elif value.endswith("uL"):
                yield name, "u32", value.removesuffix("uL")
            elif value.isdigit() and not name.startswith("HAS_"):
                yield name, "core::ffi::c_int", value

    @property
    def traits(self) -> Traits | None:
        group = next((part for part in self.edition.public if isinstance(part, GroupFunctions)), None)
        return Traits(group, self.scalar_generator) if group else None

    def files(self) -> dict[str, str]:
        render = self.edition.dialect.render
        names = "build.rs", "layout.c", "lib.rs", "functions.rs", "types.rs"
        code = {f"rust/{name}": render(f"{_FOLDER}/{name}", self) for name in names}
        if self.traits:
            code["rust/operators.rs"] = render(f"{_FOLDER}/operators.rs", self.traits)
            for version in TRAIT_VERSIONS:
                plan = replace(self.traits, version=version)
                code[f"rust/traits_0_{version}.rs"] = render(f"{_FOLDER}/traits.rs", plan)
        return self.edition.with_notices(code, {"Cargo.toml": render(f"{_FOLDER}/Cargo.toml", self)})
