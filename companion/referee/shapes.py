"""Checks JSON against a pydantic model, with one plain sentence for whatever is wrong."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError

from companion.referee.plain import COLOURS, BadInput

M = TypeVar("M", bound=BaseModel)


def _colour(text: str) -> str:
    colour = text.strip().lower().replace("gray", "grey")
    if colour not in COLOURS:
        raise ValueError(f"players go by colour: {', '.join(COLOURS)}")
    return colour


Colour = Annotated[str, AfterValidator(_colour)]


def check_distinct(players: list[str]) -> None:
    if len(set(players)) < len(players):
        raise BadInput("Two players have the same colour.")


def checked(model: type[M], data: object, what: str) -> M:
    """Raises BadInput, in which `what` names the whole, as in "the record"."""
    try:
        return model.model_validate(data)
    except ValidationError as faults:
        fault = faults.errors()[0]
        key = ".".join(str(part)[:40] for part in fault["loc"])
        if fault["type"] == "missing":
            raise BadInput(f'"{key}" is missing from {what}.') from None
        why = "it should be an object" if fault["type"] == "model_type" else fault["msg"].removeprefix("Value error, ")
        where = f'"{key}" in {what}' if key else what.capitalize()
        raise BadInput(f"{where} cannot be used: {why[0].lower()}{why[1:]}.") from None
