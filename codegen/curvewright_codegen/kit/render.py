"""Fill in templates. Each lies beside its plan, and sees only that plan and which routines are used."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from curvewright.support.errors import BadInput

from .component import Component, Routine
from .declarations import Declarations, contract, with_prefix
from .filters import FILTERS
from .names import statics
from .operations import OPERATIONS

# A kit's header is named after its prefix, so it must not hide one of ours or the system's, nor its symbols ours.
_RESERVED = re.compile(
    "word|limb|limbs|field|fe|sc|scalar|group|point|secret|formula|hash|hmac|divsteps|comb|comb_table|operations|curve"
    "|number|wide|search|cm|residue|residues|fixed|real|complex|radicals|gmp|std[a-z]+|string|strings|limits|math|time|assert|errno|features|alloca|endian",
    re.IGNORECASE,
)


def check_prefix(prefix: str) -> None:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,30}", prefix):
        raise BadInput(f"the prefix {prefix!r} must be a letter followed by at most 30 letters, digits or underscores")
    if _RESERVED.fullmatch(prefix):
        raise BadInput(f"the prefix {prefix!r} would clash with a name that the kit or the C library uses")


@dataclass(frozen=True)
class Dialect:
    """How one kit spells all its templates.

    They are written with the prefix ``cw``. They are also written for a modulus that is known only at run time, whose
    context ``cx`` is a function's first argument; a kit for a fixed field leaves that argument out.
    """

    prefix: str
    run_time_modulus: bool = False
    shares_helpers: bool = False
    has_tiers: bool = False

    def spelled(self, template: str) -> str:
        if not self.run_time_modulus:
            template = template.replace("const context *cx, ", "").replace("(cx, ", "(")
        return with_prefix(self.prefix, template)

    def render(self, template: str, plan: object, kit: Collection[Component] | None = None) -> str:
        """Print the plan with the routines that are among the ``kit``'s components. Without a kit, print them all."""
        return _environment(self).get_template(f"{template}.j2").render(plan=plan, _kit=kit)


class _Loader(PackageLoader):
    def __init__(self, dialect: Dialect) -> None:
        super().__init__("curvewright_codegen", "")
        self._dialect = dialect

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        source, path, is_fresh = super().get_source(environment, template)
        return self._dialect.spelled(source), path, is_fresh


@pass_context
def _is_called(context: Context, name: str, owner: Component | None = None) -> bool:
    """Tell whether the kit uses this routine of the ``owner``, which by default is the template's plan."""
    owner = owner or context["plan"]
    return context["_kit"] is None or Routine(owner.options, owner, name) in context["_kit"]


@pass_context
def _routine(context: Context, name: str, owner: Component | None = None, *, caller: Callable[[], str]) -> str:
    return caller() if _is_called(context, name, owner) else ""


def _with_names(declare: Callable[..., str]) -> Callable[..., str]:
    """In the arguments of a declaration, ``{F}``, ``{F.ONE}`` or ``{G.affine}`` is what the template would print."""

    @pass_context
    def declare_with_names(context: Context, /, *arguments: str, **options: object) -> str:
        def printed(match: re.Match[str]) -> str:
            name, attribute = context[match[1]], match[2]
            return str(context.environment.getattr(name, attribute) if attribute else name)

        return declare(*(re.sub(r"\{([FG])(?:\.(\w+))?\}", printed, text) for text in arguments), **options)

    return declare_with_names


@cache
def _environment(dialect: Dialect) -> Environment:
    check_prefix(dialect.prefix)
    result = Environment(
        loader=_Loader(dialect),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    declarations = Declarations(dialect.prefix, dialect.shares_helpers, dialect.has_tiers)

    @pass_context
    def part(context: Context, template: str, plan: object) -> str:
        return dialect.render(template, plan, context["_kit"]).rstrip("\n")

    result.filters.update(FILTERS, prefixed=partial(with_prefix, dialect.prefix))
    result.globals.update(
        OPERATIONS=OPERATIONS,
        part=part,
        is_called=_is_called,
        routine=_routine,
        contract=contract,
        public=declarations.public,
        head=declarations.head,
        symbol=declarations.symbol,
        statics=statics,
        table=_with_names(declarations.table),
        internal=_with_names(declarations.internal),
        helper=_with_names(declarations.helper),
        constant=_with_names(declarations.constant),
    )
    return result
