import json

import pytest
from click.testing import CliRunner

from companion import cli, settings


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may touch the settings or the games of whoever runs it."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    monkeypatch.setattr(settings, "SYSTEM_FILE", tmp_path / "etc" / "settings.toml")


@pytest.fixture
def companion():
    def run(*words):
        result = CliRunner().invoke(cli.companion, list(map(str, words)), catch_exceptions=False)
        result.objects = list(map(json.loads, result.stdout.splitlines())) if "--json" in words else None
        return result

    return run


@pytest.fixture
def written(tmp_path):
    def write(*records):
        path = tmp_path / "games.jsonl"
        path.write_text("\n".join(map(json.dumps, records)))
        return path

    return write
