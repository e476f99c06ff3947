import errno
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tomllib

import cv2
import numpy as np
import pytest

from companion import cli
from companion.games import registry
from companion.vision.observation import Label, Photo
from tests.games.toy.game import Threes
from tests.table.scripted import GAME, MOVES, RECORD, ScriptedFish

START_TILE = {"game": "carcassonne", "players": ["red", "blue"], "moves": [{"tile": "city:N road:EW", "at": [0, 0]}]}


def save_grey(path, grey, size=(480, 640)):
    cv2.imwrite(str(path), np.full((*size, 3), grey, np.uint8))
    return path


def test_check_gives_a_line_for_each_game_and_status_1_for_a_foul(companion, written):
    unfinished = {**RECORD, "moves": MOVES[:2], "finished": False}
    result = companion("check", written(RECORD, {**RECORD, "moves": ["A1", "A1"]}, unfinished), "--json")
    whole, foul, begun = result.objects
    assert whole == {"legal": True, "scores": GAME.position.scores, "winners": list(GAME.position.winners)}
    assert (foul["legal"], foul["move"], foul["reason"]) == (False, 2, "onto-penguin")
    assert begun == {"legal": True, "scores": {"red": 0, "blue": 0}, "winners": []}
    assert result.exit_code == 1


def test_check_speaks_to_people(companion, written):
    result, scores = companion("check", written({**RECORD, "game": " Fish"})), GAME.position.scores
    assert result.stdout.startswith(f"Game 1: Legal. Red {scores['red']}, Blue {scores['blue']}. Won by ")
    assert result.exit_code == 0


def test_the_rules_flag_holds_only_where_the_record_is_silent(companion, written):
    result = companion("check", written(RECORD, {**RECORD, "rules": "casual"}), "--rules", "printed", "--json")
    assert [game["legal"] for game in result.objects] == [False, True]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"players": []}, "2 to 4 players, not 0"),
        ({"players": ["red"]}, "2 to 4 players, not 1"),
        ({"game": "chess"}, "fish or carcassonne"),
        ({"game": ["fish"]}, "fish or carcassonne"),
        ({"version": 2}, "newer"),
        ({"moves": ["A1", "north"]}, "Turn 2"),
    ],
)
def test_an_unusable_record_is_named_with_its_line(companion, written, change, says):
    result = companion("check", written(RECORD, {**RECORD, **change}))
    assert result.exit_code == 2
    assert result.stderr.startswith("Line 2 of ")
    assert says in result.stderr


def test_hint_gives_a_legal_move_or_none_at_the_end(companion, written):
    nearly = {**RECORD, "moves": MOVES[:-2], "finished": False}
    move, none = companion("hint", written(nearly, RECORD), "--json").objects
    assert move["exact"]
    assert move["move"] in ScriptedFish().view(GAME.after(len(MOVES) - 2))["moves"]
    assert none == {"move": None, "exact": True}


def test_a_carcassonne_hint_needs_the_tile_in_hand(companion, written):
    assert companion("hint", written(START_TILE)).exit_code == 2
    by_flag = companion("hint", written(START_TILE), "--tile", "road:SW", "--json").objects
    assert by_flag == companion("hint", written({**START_TILE, "tile": "road:SW"}), "--json").objects
    played = {**START_TILE, "moves": [*START_TILE["moves"], by_flag[0]["move"]]}
    assert companion("check", written(played)).exit_code == 0


def test_read_prints_what_was_found_and_draws_it(companion, tmp_path, monkeypatch):
    class Finding(ScriptedFish):
        def read(self, picture):
            return Photo({"tiles": [], "penguins": []}, "Nothing much.", (Label((320, 240), "3"),))

    monkeypatch.setitem(registry.GAMES, "fish", lambda data: Finding())
    photo, overlay = save_grey(tmp_path / "photo.png", 128), tmp_path / "overlay.png"
    found = {"game": "fish", "tiles": [], "penguins": []}
    assert companion("read", photo, "--json", "--overlay", overlay).objects == [found]
    drawn = np.argwhere(cv2.imread(str(overlay))[..., 0] != 128)
    assert drawn.mean(axis=0) == pytest.approx((240, 320), abs=3)
    assert "replace the photo" in companion("read", photo, "--overlay", photo).stderr
    cv2.imwrite(str(photo), np.full((1200, 5200, 3), 128, np.uint8))  # too large to be drawn on at its own size
    companion("read", photo, "--overlay", overlay)
    assert np.argwhere(cv2.imread(str(overlay))[..., 0] != 128).mean(axis=0) == pytest.approx((240, 320), abs=3)


@pytest.mark.parametrize("game", registry.GAMES)
@pytest.mark.parametrize("size", [(1, 1), (3, 900), (120, 160)])
def test_no_board_is_status_1(companion, tmp_path, game, size, caplog):
    photo = save_grey(tmp_path / "1.png", 128, size)
    for result in (companion("read", photo, "--game", game), companion("replay", tmp_path, "--game", game)):
        assert (result.exit_code, result.stdout) == (1, "")
        assert "no board found" in result.stderr
    assert not caplog.records


def test_no_board_in_a_zip_names_the_zip(companion, tmp_path):
    (tmp_path / "photos").mkdir()
    save_grey(tmp_path / "photos/1.png", 128, (8, 8))
    packed = shutil.make_archive(tmp_path / "report", "zip", tmp_path / "photos")
    assert companion("replay", packed).stderr.splitlines()[-1].startswith(f"{packed}: no board found")


def test_no_board_says_which_games_were_looked_for(companion, tmp_path):
    photo = save_grey(tmp_path / "1.png", 128, (8, 8))
    for result in (companion("read", photo), companion("replay", tmp_path)):
        assert (result.exit_code, "no board found for any of the games" in result.stderr) == (1, True)
    assert "no board found for Carcassonne" in companion("read", photo, "--game", "carcassonne").stderr


@pytest.mark.parametrize(
    ("game", "photo"), [("fish", "fish/traced/low-lamp-still.jpg"), ("carcassonne", "carcassonne/game/00.jpg")]
)
def test_read_finds_out_the_game(companion, shared, game, photo):
    found = companion("read", shared / photo, "--json").stdout
    assert json.loads(found)["game"] == game
    assert found == companion("read", shared / photo, "--json", "--game", game).stdout


@pytest.mark.parametrize(
    ("game", "recording"), [("fish", "fish-trimmed-without-reencoding.mp4"), ("carcassonne", "three-tiles-down")]
)
def test_replay_finds_out_the_game(companion, shared, game, recording):
    events = companion("replay", shared / "reports" / recording, "--json").stdout
    assert events and events == companion("replay", shared / "reports" / recording, "--json", "--game", game).stdout


def test_a_camera_that_is_no_file_either_is_told_what_a_camera_is(companion):
    result = companion("run", "--camera", "webcam", "--host", "127.0.0.1", "--port", 0, "--leds", "none")
    assert result.exit_code == 2
    assert "webcam does not exist" in result.stderr and "a webcam's number" in result.stderr


def test_replay_prints_each_call_with_its_picture_and_stores_nothing(companion, tmp_path, monkeypatch):
    monkeypatch.setitem(registry.GAMES, "fish", lambda data: ScriptedFish())
    for number, grey in ((1, 0), (2, 1), (10, len(MOVES))):
        save_grey(tmp_path / f"{number}.png", grey)
    calls = companion("replay", tmp_path, "--json").objects
    assert (calls[0], len(calls)) == ({"event": "move", "t": 1}, len(MOVES) + 1)
    assert calls[-1] == {"event": "end", "t": 2, "scores": GAME.position.scores}
    assert "The game is over: Red" in companion("replay", tmp_path).stdout
    assert not (tmp_path / "user").exists()


@pytest.mark.parametrize("command", ["check", "hint", "read", "replay", "import"])
@pytest.mark.parametrize("content", [None, "folder", b"", b"\x89PNG\r\n\x1a\n\0\0", b"\0\0\0 ftypisom", b'{"game": "f'])
def test_a_bad_file_gets_one_sentence_and_status_2(companion, tmp_path, command, content):
    path = tmp_path / "input"
    if content == "folder":
        path.mkdir()
    elif content is not None:
        path.write_bytes(content)
    result = companion(command, path)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert str(path) in result.stderr


def test_a_full_disk_under_the_output_gets_one_sentence(companion, written, monkeypatch):
    def echo(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("companion.cli.records.say", echo)
    result = companion("check", written(RECORD))
    assert (result.exit_code, result.stderr) == (2, "The command could not be finished: no space left on device.\n")


def test_the_local_name_is_shown_where_avahi_announces_it(companion, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.cli.output._AVAHI", tmp_path)
    assert ".local:8080/" in companion("key", "--host", "192.0.2.1").stdout
    assert ".local" not in companion("key", "--host", "127.0.0.1").stdout


def test_replay_shows_its_progress_even_on_a_terminal_of_no_size(tmp_path):
    save_grey(tmp_path / "1.png", 0, (8, 8))
    screen, terminal = pty.openpty()
    try:
        subprocess.run([sys.executable, "-m", "companion", "replay", tmp_path], stderr=terminal, timeout=120)
        assert b"0/1" in os.read(screen, 4096)
    finally:
        os.close(screen)
        os.close(terminal)


def test_import_and_export(companion, written):
    assert "No games are stored" in companion("export").stderr
    games = written({**RECORD, "names": {"red": "Zoë"}}, START_TILE)
    assert companion("import", games, "--json").objects == [{"added": 2, "known": 0}]
    exported = [json.loads(line) for line in companion("export").stdout.splitlines()]
    assert [record["moves"] for record in exported] == [MOVES, START_TILE["moves"]]
    assert companion("check", written(*exported)).exit_code == 0
    assert '"Zoë"' in companion("export", "--csv").stdout.splitlines()[1]


def test_the_key_stays_until_it_is_renewed(companion):
    def invitation(*flags):
        return companion("key", "--host", "127.0.0.1", "--port", 99, "--json", *flags).objects[0]["invitation"]

    first = invitation()
    assert first.startswith("http://127.0.0.1:99/?key=")
    assert invitation() == first != invitation("--renew") == invitation()
    assert "▄▄▄▄▄" in companion("key").stdout


def test_the_settings_that_are_shown_can_be_saved_as_a_settings_file(companion, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("[web]\nport = 9000")
    shown = companion("settings", "--config", path).stdout
    path.write_text(shown)
    assert tomllib.loads(companion("settings", "--config", path).stdout) == tomllib.loads(shown)
    assert "port = 9000" in shown


def test_the_manual_has_every_command_and_option(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "commands.md").read_text()
    for name in cli.companion.list_commands(None):
        flags = [flag for option in cli.companion.get_command(None, name).params for flag in option.opts]
        assert [word for word in (f"companion {name}", *flags) if word[0] in "c-" and word not in manual] == []


def test_the_records_in_the_manual_are_legal(companion, written, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "formats.md").read_text()
    records = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", manual, re.DOTALL)]
    results = companion("check", written(*records), "--json").objects
    assert [result["scores"] for result in results] == [{"red": 1, "blue": 0}, {"red": 4, "blue": 0}]


def test_a_game_of_rules_alone_is_checked_and_what_it_lacks_is_said(companion, written, monkeypatch):
    monkeypatch.setitem(registry.GAMES, "threes", lambda data: Threes())
    record = written({"game": "threes", "players": ["red", "blue"], "moves": ["A1", "B1", "A2", "B2", "A3"]})
    assert companion("check", record, "--json").objects[0]["scores"] == {"red": 1, "blue": 0}
    assert "Threes has no coach" in companion("hint", record).stderr
