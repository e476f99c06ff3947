"""The game on the table and how it is being played. Only the table's thread touches it, but for `snapshot`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.games.kit import Game, Watchable
from companion.referee.log import Event, Open
from companion.referee.match import Match
from companion.referee.plain import Entry, Json
from companion.referee.referee import Referee
from companion.referee.verdict import Call
from companion.table.guards import GuardedJudge
from companion.table.journal import Journal, Memory
from companion.table.port import Snapshot
from companion.table.status import game_fields
from companion.vision.observation import Observation


class CurrentGame:
    def __init__(self, games: Mapping[str, Game[Any]], fresh: Memory, journal: Journal) -> None:
        self.games, self.journal = games, journal
        self.calls: list[Call] = []
        """Made, and not yet announced."""
        self.fields: Json = {}
        """Those of the status that follow from the match."""
        self.stamp: Callable[[Match[Any], Sequence[Event], Match[Any]], Sequence[Event]] = lambda *change: ()
        self.memory, match = journal.recall(fresh)
        self._t = 0.0
        self._reading: object = None
        self._start_refereeing(0, match)

    @property
    def game(self) -> Game[Any]:
        return self.games[self.memory.game]

    @property
    def match(self) -> Match[Any] | None:
        return self.referee.match

    @property
    def names(self) -> dict[str, str]:
        """A colour that has yet to join the game goes by the name that it will then get."""
        players, memory = self.match.position.players if self.match else (), self.memory
        return {colour: name for colour, name in memory.names.items() if colour not in players} | memory.game_names

    @property
    def house_rules(self) -> Json:
        return self.memory.house_rules.get(self.memory.game, {})

    def remember(self, **changed: Any) -> None:
        self.memory = replace(self.memory, **changed)
        self.referee.house_rules = self.house_rules

    def note(self, key: str, note: Json) -> None:
        self.remember(notes=self.memory.notes | {key: note})

    def begin(self, game: str, match: Match[Any] | None, by_taps: bool, names: Mapping[str, str]) -> None:
        """Goes over to another game."""
        own = _of_players(match, names) if match else {}
        self.remember(game=game, game_names=own, game_id=self.memory.changes + 1)
        self.go_on(match, by_taps)

    def go_on(self, match: Match[Any] | None, by_taps: bool) -> None:
        """With a referee that has seen nothing yet."""
        by_taps |= match is not None and not isinstance(self.game, Watchable)
        self.remember(by_taps=by_taps, paused=False, changes=self.memory.changes + 1)
        self._start_refereeing(self.snapshot.epoch + 1, match)

    def correct(self, *events: Event) -> None:
        self.calls += self.referee.correct(*events)

    def answer(self, choice: str) -> None:
        self.calls += self.referee.answer(choice)

    def dictate(self, entry: Entry | None, player: str | None) -> None:
        self.referee.dictated, self.referee.dictated_for = entry, player

    def hear(self, observation: Observation[Any], t: float) -> None:
        self._clear, self._t = observation.state == "clear", t
        if observation.reading is not None:
            self._reading = observation.reading
        self._judge(observation.reading)

    def pause(self, paused: bool) -> None:
        self.remember(paused=paused)
        if paused:
            self.look_away()
        else:
            self._judge(None)

    def look_away(self) -> None:
        """Corrections must not be set against a reading that may be out of date."""
        self.referee.look_away()
        self._looking_away = True

    def lose_sight(self) -> None:
        self.look_away()
        self._clear = False

    def refresh_fields(self) -> None:
        self.fields = game_fields(self.game, self.match, self.memory.game_names) if self.match else {}

    def _judge(self, reading: object) -> None:
        if self.memory.paused or self.memory.by_taps:
            return
        # A reader reports only what is new, so the reading that came while nobody was listening is judged again.
        if reading is None and self._looking_away and self._clear:
            reading = self._reading
        self._looking_away &= reading is None
        self.calls += self.referee.hear(reading, self._t)

    def _start_refereeing(self, epoch: int, match: Match[Any] | None) -> None:
        self.judge = GuardedJudge(self.game)
        self.referee: Referee[Any, Any] = Referee(self.game.rules, self.judge, self.house_rules, match, self._logged)
        self.referee.stamp = lambda *change: self.stamp(*change)
        self._reading = None
        self._looking_away = self._clear = False
        self.snapshot: Snapshot = Snapshot(epoch, self.game, match)
        self.refresh_fields()

    def _logged(self, events: Sequence[Event], match: Match[Any]) -> None:
        # First, so that a position which cannot be shown is refused rather than stored.
        described = (self.match.turns, self.fields["turns"]) if self.match else ((), ())
        memory, opened = self.memory, any(isinstance(event, Open) for event in events)
        names = _of_players(match, memory.names if opened else self.names)
        if not opened:  # Undo may unseat a player, and Redo brings the same person back.
            names |= memory.game_names
        fields = game_fields(self.game, match, names, described)
        self.journal.log(events, match)
        self.fields, self.snapshot = fields, self.snapshot._replace(match=match)
        game_id = memory.changes + 1 if opened and self.match and self.match.turns else memory.game_id
        self.remember(changes=memory.changes + 1, game_id=game_id, game_names=names)
        if match.over:
            self.remember(paused=False)


def _of_players(match: Match[Any], names: Mapping[str, str]) -> dict[str, str]:
    return {colour: names[colour] for colour in match.position.players if colour in names}
