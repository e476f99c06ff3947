"""The settings file. `example.toml` has every default with its explanation."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BeforeValidator, Field, StringConstraints, field_validator

from companion.files.toml import read_toml
from companion.games.registry import DEFAULT_GAME, GAMES
from companion.settings.hardware import HardwareSettings, Section

NAME = "tabletop-companion"
EXAMPLE = Path(__file__).with_name("example.toml")
SYSTEM_FILE = Path("/etc") / NAME / "settings.toml"

_WEB_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(?::(?P<port>[0-9]{1,5}))?(/[!-~]*)?", re.ASCII)
_Text = Annotated[str, StringConstraints(max_length=1000, pattern=r"^\P{Cc}*$")]


class TableSettings(Section):
    game: str = DEFAULT_GAME
    data: _Text = ""

    @field_validator("game")
    @classmethod
    def _known_game(cls, game: str) -> str:
        if game.lower() not in GAMES:
            raise ValueError(f"it must be {' or '.join(GAMES)}")
        return game.lower()


class WebSettings(Section):
    host: _Text = "0.0.0.0"
    port: int = Field(default=8080, ge=0, le=65535)
    https_port: Literal["auto"] | Annotated[int, Field(ge=0, le=65535)] = "auto"
    names: Annotated[
        tuple[_Text, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
    ] = ()
    webhook: _Text = ""

    @field_validator("webhook")
    @classmethod
    def _web_address(cls, url: str) -> str:
        found = _WEB_ADDRESS.fullmatch(url)
        if url and not (found and int(found["port"] or 0) <= 65535):
            raise ValueError(
                "it must be an http:// or https:// address, with no spaces, no user name and no port above 65535"
            )
        return url


class Settings(HardwareSettings):
    table: TableSettings = TableSettings()
    web: WebSettings = WebSettings()

    @property
    def data_folder(self) -> Path:
        return Path(self.table.data) if self.table.data else platformdirs.user_data_path(NAME, appauthor=False)


def user_file() -> Path:
    return platformdirs.user_config_path(NAME, appauthor=False) / "settings.toml"


def find_settings() -> Path | None:
    return next((path for path in (user_file(), SYSTEM_FILE) if os.access(path, os.F_OK)), None)


def load_settings(path: Path | None = None) -> Settings:
    """Without a path: the user's file, or else the system's, or else the defaults. Raises BadInput."""
    path = path or find_settings()
    if path is None:
        return Settings()
    settings = read_toml(path, Settings)
    if not settings.table.data:
        return settings
    folder = path.parent / os.path.expanduser(settings.table.data)  # noqa: PTH111 (Path's own raises for ~stranger)
    return settings.model_copy(update={"table": settings.table.model_copy(update={"data": str(folder)})})
