"""Checks JSON against a pydantic model, with one plain sentence for whatever is wrong."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, StringConstraints, ValidationError
from pydantic.fields import FieldInfo

from companion.referee.plain import COLOURS, BadInput, counted
from companion.referee.words import listed, tr

M = TypeVar("M", bound=BaseModel)
_NOT_PLAIN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
"""Control characters, and those that would turn the text after them round."""
_BOUNDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "str": "text in quotes",
    "list": "a list",
    "tuple": "a list",
    "dict": "an object",
    "model": "an object",
}
"""By the first word of a fault's type, or by the name of a field's type."""


def _colour(text: str) -> str:
    colour = text.strip().lower().replace("gray", "grey")
    if colour not in COLOURS:
        raise ValueError(f"players go by colour: {', '.join(COLOURS)}")
    return colour


Colour = Annotated[str, AfterValidator(_colour)]


def one_line(longest: int) -> tuple[StringConstraints, AfterValidator]:
    """The checks for words that people type, such as a name."""

    def plain(text: str) -> str:
        if _NOT_PLAIN.search(text):
            raise ValueError("it must be one line of plain text")
        return unicodedata.normalize("NFC", text)  # A Mac may write an accent apart from its letter.

    return StringConstraints(strip_whitespace=True, max_length=longest), AfterValidator(plain)


def check_distinct(players: list[str]) -> None:
    if len(set(players)) < len(players):
        raise BadInput(tr("Two players have the same colour."))


def checked(model: type[M], data: object, what: str) -> M:
    """Raises BadInput, in which `what` names the whole, as in "the record"."""
    try:
        return model.model_validate(data)
    except ValidationError as faults:
        fault = faults.errors()[0]
        if fault["type"] == "missing":
            *holder, part = fault["loc"]
            missing = f"Item {part + 1}" if isinstance(part, int) else f'"{part}"'
            raise BadInput(f"{missing} is missing from {_place(holder, data, what)}.") from None
        where = _place(fault["loc"], data, what)
        # A value that may be of several kinds has a fault for each.
        kinds = [demand(each) for each in faults.errors()[:4] if _place(each["loc"], data, what) == where]
        why = " or ".join(dict.fromkeys(kinds)).replace(" or it must be ", " or ")
        raise BadInput(f"{where[0].upper()}{where[1:]} cannot be used: {why}.") from None


def demand(fault: Mapping[str, Any], field: FieldInfo | None = None) -> str:
    """One of pydantic's faults in plain words. Given a plain `field`, it says all that the field allows."""
    kind, limits = fault["type"], fault.get("ctx", {})
    if kind == "value_error":  # from a check of ours
        text = str(limits["error"])
        return text[:1].lower() + text[1:]
    if kind == "literal_error":
        return "it must be " + str(limits["expected"]).replace("'", '"')
    is_text = kind.startswith("string_") and isinstance(fault["input"], str)
    if field and field.annotation in (int, float, bool, str) and not is_text:
        bounds = {bound: getattr(rule, bound) for rule in field.metadata for bound in _BOUNDS if hasattr(rule, bound)}
        return ", ".join(filter(None, (f"it must be {_KINDS[field.annotation.__name__]}", _within(bounds))))
    if within := _within(limits):
        return f"it must be {within}"
    if kind.endswith(("too_short", "too_long")):
        unit = "character" if kind.startswith("string") else "item"
        bound, limit = ("least", "min_length") if kind.endswith("short") else ("most", "max_length")
        return f"it must have at {bound} {counted(limits[limit], unit)}"
    if kind == "string_pattern_mismatch":
        return "it has characters that are not allowed there"
    wanted = _KINDS.get(kind.partition("_")[0])
    return f"it must be {wanted}" if wanted else "it does not belong there"


def _within(limits: Mapping[str, Any]) -> str:
    return listed([f"{words} {str(limits[key]).removesuffix('.0')}" for key, words in _BOUNDS.items() if key in limits])


def _place(path: Sequence[int | str], data: Any, whole: str) -> str:
    """Such as `item 2 of "players" in the record`. Steps that are not in the data are pydantic's own labels."""
    for step in path:
        if isinstance(step, int) and isinstance(data, list | tuple) and step < len(data):
            whole, data = f"item {step + 1} of {whole}", data[step]
        elif isinstance(data, Mapping) and step in data:
            whole, data = f'"{str(step)[:40]}" in {whole}', data[step]
    return whole
