"""TOML, in any letter case, checked against a model with a sentence that names the key and what is allowed."""

import difflib
import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from companion.files.documents import check_plain
from companion.files.texts import read_text
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import demand
from companion.referee.words import listed

M = TypeVar("M", bound=BaseModel)
_MAX_LINE_LENGTH = 2000
"""The parser's time and memory grow with the square of a dotted key's length."""


def read_toml(path: Path, model: type[M]) -> M:
    """`model` has a model for each section."""
    text = read_text(path)  # Its faults name the file already.
    try:
        return checked_sections(model, _normalise_keys(_parse(text)))
    except BadInput as fault:
        raise BadInput(f"{path}: {fault}") from None


def checked_sections(model: type[M], sections: Json) -> M:
    try:
        result = model.model_validate(sections)
    except ValidationError as faults:
        raise BadInput(_explain(model, faults.errors()[0])) from None
    for name, section in sections.items():
        for key, value in section.items():
            if isinstance(value, bool) and not isinstance(getattr(getattr(result, name), key), bool):
                # Pydantic takes true for 1.
                raise BadInput(_explain(model, {"loc": (name, key), "input": value, "type": "float_type"}))
    return result


def _parse(text: str) -> Json:
    if any(len(line) > _MAX_LINE_LENGTH for line in text.splitlines()):
        raise BadInput(f"a line is too long; the limit is {_MAX_LINE_LENGTH} characters.")
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as fault:
        what = str(fault)[0].lower() + str(fault)[1:]
        if what.startswith("invalid value"):
            what += "; text goes in plain quotes, and true and false in small letters"
        raise BadInput(f"this is not valid TOML: {what}.") from None
    except (RecursionError, ValueError):
        raise BadInput("a value is too large or is nested too deeply.") from None
    check_plain(document, "it")
    return document


def _normalise_keys(table: Json) -> Json:
    normalised: Json = {}
    for written, value in table.items():
        key = written.strip().lower().replace("-", "_")
        if key in normalised:
            raise BadInput(f"{_shown(key)} is there twice.")
        normalised[key] = _normalise_keys(value) if isinstance(value, dict) else value
    return normalised


def _explain(model: type[BaseModel], fault: Mapping[str, Any]) -> str:
    sections: dict[str, Any] = {name: field.annotation for name, field in model.model_fields.items()}
    name, key = (*map(str, fault["loc"]), "", "")[:2]
    if name not in sections:
        if homes := [f"[{home}]" for home, section in sections.items() if name in section.model_fields]:
            return f"{_shown(name)} belongs under the heading {' or '.join(homes)}."
        return f"there is no section {_shown(name)}{_suggestion(name, list(sections))}"
    if not key:
        if fault["type"] == "value_error":  # from a check of ours
            return f"[{name}]: {demand(fault)}."
        return f"{name} is a section: write [{name}] above its settings."
    fields = sections[name].model_fields
    if key not in fields:
        return f"[{name}] has no setting {_shown(key)}{_suggestion(key, list(fields))}"
    return f"[{name}] {key} cannot be {_shown(fault['input'])}: {demand(fault, fields[key])}."


def _suggestion(word: str, known: list[str]) -> str:
    near = difflib.get_close_matches(word[:40], known, 1)
    return f"{f' (is it {near[0]}?)' if near else ''}; there are {listed(known)}."


def _shown(value: object) -> str:
    return json.dumps(value, default=str, ensure_ascii=False)[:60]
