"""The signature and the contract of a public function, as data. The table of them is in operations/."""

from dataclasses import dataclass

from .errors import KitError
from .parameters import Object, Parameter, Secrecy


@dataclass(frozen=True)
class KitOperation:
    """The function ``cw_`` + ``name``. Its meaning in the reference is the method or the suite of the same name.

    It returns a status if it has ``errors``. One that is ``driven_by_hand`` is called by its component's own driver.
    One that has a macro for its ``success`` returns that, or any other 32 bits.
    """

    name: str
    parameters: tuple[Parameter, ...]
    ensures: str
    errors: tuple[KitError, ...] = ()
    requires: str = ""
    driven_by_hand: bool = False
    returns_int: bool = False
    success: str = ""

    @property
    def has_result(self) -> bool:
        return bool(self.errors or self.success) or self.returns_int

    @property
    def names(self) -> list[str]:
        """The names of the parameters in C, where a string has two."""
        return [name for parameter in self.parameters for name in parameter.declarations]

    @property
    def declarations(self) -> list[str]:
        return [text for parameter in self.parameters for text in parameter.declarations.values()]

    @property
    def inputs(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if not parameter.is_output and not parameter.is_context]

    @property
    def output(self) -> Parameter | None:
        return next((parameter for parameter in self.parameters if parameter.is_output), None)

    @property
    def secret_places(self) -> dict[int, Secrecy]:
        """The kind of each secret input, by its place among the inputs."""
        return {place: parameter.secret for place, parameter in enumerate(self.inputs) if parameter.secret}

    def arguments(self, out: str, data: str, length: str, *, are_objects: bool = False) -> str:
        """Return C's list of arguments. ``data`` and ``length`` are formats for an input's place.

        With ``are_objects``, an input that is a structure is a variable of its own type, and needs no unpacking.
        """
        places = {parameter: place for place, parameter in enumerate(self.inputs)}

        def argument(parameter: Parameter) -> str:
            if parameter not in places:
                return parameter.argument.format(data=out)
            form = "&{data}" if are_objects and isinstance(parameter.type, Object) else parameter.argument
            return form.format(data=data.format(places[parameter]), length=length.format(places[parameter]))

        return ", ".join(map(argument, self.parameters))
