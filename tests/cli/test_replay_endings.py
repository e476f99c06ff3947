"""What a replay says of a game that it joins, that it doubts, or whose end it does not see."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pytest

from companion.cli.output import score_words
from companion.games import registry
from companion.referee.log import Close, Edit, Play
from companion.referee.plain import BadInput
from companion.referee.verdict import Call, Ruling
from companion.table.replay import replay
from tests.table.joined import FISH
from tests.table.scripted import DARK, GAME, GreyCamera, ScriptedFish


class LateJudge:
    """Joins at the first picture, sees a move in the second, and the box in the third."""

    def rule(self, match: Any, reading: int, waited: float) -> Ruling:
        if match is None:
            return Ruling(FISH, (Call("join"),))
        if reading == 1 and len(match.turns) == 1:
            return Ruling((Play("C1-C2"),), (Call("move", {"player": "red"}),))
        if reading == 2 and not match.over:
            return Ruling((Edit({"doubts": ["packed-up"]}), Close("ended")))
        return Ruling()


class LateFish(ScriptedFish):
    def judge(self) -> LateJudge:
        return LateJudge()


def folder_of(folder: Path, *greys: int) -> Path:
    for number, grey in enumerate(greys):
        cv2.imwrite(str(folder / f"{number}.png"), np.full((16, 16, 3), grey, np.uint8))
    return folder


def test_a_view_that_is_of_no_use_is_named_once(companion: Any, tmp_path: Path, monkeypatch: Any) -> None:
    monkeypatch.setitem(registry.GAMES, "fish", lambda data: ScriptedFish())
    assert companion("replay", folder_of(tmp_path, 0, DARK, DARK, 0)).stderr.strip() == "1  It is too dark."


def test_a_recording_that_stops_early_ends_with_both_scores(companion: Any, tmp_path: Path, monkeypatch: Any) -> None:
    monkeypatch.setitem(registry.GAMES, "fish", lambda data: ScriptedFish())
    folder, position = folder_of(tmp_path, 0, 12, 12), GAME.after(12)
    assert companion("replay", folder, "--json").objects[-1] == {
        "event": "unfinished",
        "t": 2,
        "scores": position.scores,
        "if_ended": position.finish().scores,
    }
    so_far, if_ended = score_words(position.scores), score_words(position.finish().scores)
    assert companion("replay", folder).stdout.endswith(f"So far: {so_far}. If it ended here: {if_ended}.\n")


def test_a_film_that_is_cut_short_gives_its_scores_before_the_error() -> None:
    class CutShort(GreyCamera):
        def read(self, timeout: float = 0) -> Any:
            if len(self.greys) == 1:
                raise BadInput("Cut short.")
            return super().read()

    events: list[str] = []
    with pytest.raises(BadInput):
        events.extend(call.event for call, _ in replay(CutShort(0, 1, 2), ScriptedFish(), {}))
    assert events == ["move", "unfinished"]


def test_a_board_that_was_only_laid_out_is_no_unfinished_game() -> None:
    assert list(replay(GreyCamera(0), ScriptedFish(), {})) == []


def test_a_join_and_a_doubt_are_put_in_words(companion: Any, tmp_path: Path, monkeypatch: Any) -> None:
    monkeypatch.setitem(registry.GAMES, "fish", lambda data: LateFish())
    folder = folder_of(tmp_path, 0, 1, 2)
    join, _, end = companion("replay", folder).stdout.splitlines()
    assert "joined a game under way" in join
    assert "not included. The score needs checking: the game was packed up" in end
    last = companion("replay", folder, "--json").objects[-1]
    assert (last["event"], last["points_missing"], last["doubts"]) == ("end", True, ["packed-up"])
