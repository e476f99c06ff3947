"""What the table's own commands do. Each checks all that it can before it changes anything."""

import random
from collections.abc import Iterable
from typing import Any

from companion.files.documents import compact
from companion.files.limits import MAX_RECORD_BYTES
from companion.games.kit import Dealt
from companion.referee.adjustments import write_adjustment
from companion.referee.amending import amending, before_the_end, correction, editing, reverting
from companion.referee.log import Close, Edit, Event, Open, Play, Reverted, TakeBack
from companion.referee.match import Match
from companion.referee.plain import BadInput, Entry, GivePoints, GiveTurn, Illegal, Json
from companion.referee.record import MAX_MOVES, write_record
from companion.referee.words import tr
from companion.table import commands
from companion.table.carrying import carry_scores
from companion.table.current_game import CurrentGame
from companion.table.dispatcher import Dispatcher
from companion.table.names import person, renamed
from companion.table.switches import check_switches, without_nulls
from companion.table.written import SEATS_OPEN, check_seats, game_named

_NOT_OF_THE_HEADER = (
    "game",
    "version",
    "moves",
    "finished",
    "abandoned",
    "corrected",
    "names",
    "id",
    "started",
    "ended",
    "seconds",
    SEATS_OPEN,
)


class Corrections:
    def __init__(self, current: CurrentGame, dispatcher: Dispatcher) -> None:
        self._current = current
        dispatcher.offer("new", commands.NewGame, self._new)
        dispatcher.offer("resume", commands.Resume, self._resume)
        dispatcher.offer("taps", commands.ByTaps, self._taps)
        dispatcher.offer("play", commands.PlayTurn, self._play)
        dispatcher.offer("undo", commands.Command, self._undo)
        dispatcher.offer("redo", commands.Command, self._redo)
        dispatcher.offer("amend", commands.AmendTurn, lambda command: self._amend(command, command.entry))
        dispatcher.offer("remove", commands.RemoveTurn, lambda command: self._amend(command, None))
        dispatcher.offer("edit", commands.EditHeader, self._edit)
        dispatcher.offer("points", commands.AddPoints, self._points)
        dispatcher.offer("turn", commands.SetTurn, self._turn)
        dispatcher.offer(
            "revert", commands.Revert, lambda command: self._write(*reverting(self._match, command.drop_later))
        )
        dispatcher.offer("scores", commands.SetScores, self._scores)
        dispatcher.offer("end", commands.End, lambda command: current.correct(Close(command.how)))
        dispatcher.offer("answer", commands.Answer, lambda command: current.answer(command.choice))
        dispatcher.offer("rules", commands.SetRules, self._rules)
        dispatcher.offer("names", commands.SetNames, self._names)
        dispatcher.offer("pause", commands.Pause, lambda command: current.pause(command.paused))

    @property
    def _match(self) -> Match[Any]:
        if not (match := self._current.match):
            raise BadInput(tr("No game has begun yet."))
        return match

    def _new(self, command: commands.NewGame) -> None:
        current, match = self._current, None
        game = current.game if command.game is None else game_named(current.games, command.game)
        if command.players is not None:
            check_seats(game, len(command.players))
            _check_header(key for key in command.header if key != "game")
            header = without_nulls(current.memory.house_rules.get(game.name, {}) | command.header)
            header |= {"game": game.name, "players": command.players}
            dealt = game.deal(header, random.getrandbits(32)) if isinstance(game, Dealt) else header
            match = Match.open(game.rules, dealt)
            _check_size(match)
        current.journal.put_away()
        if match:
            current.journal.log([Open(match.header)], match)
        current.begin(game.name, match, match is not None, current.memory.names)

    def _resume(self, command: commands.Resume) -> None:
        current = self._current
        match, names = current.journal.take_up(command.number)
        current.begin(match.header["game"], match, command.by_taps, names)

    def _taps(self, command: commands.ByTaps) -> None:
        current = self._current
        if command.by_taps and not current.match:
            raise BadInput(tr("No game has begun yet. Start a new one with its players."))
        if command.by_taps != current.memory.by_taps:
            current.go_on(current.match, command.by_taps)

    def _play(self, command: commands.PlayTurn) -> None:
        match, play = self._current.match, Play(command.entry, command.corrected or not self._current.memory.by_taps)
        self._write(*before_the_end(match, play) if match and match.closed and command.corrected else [play])

    def _amend(self, command: commands.RemoveTurn, entry: Entry | None) -> Json:
        if not (events := amending(self._match, command.turn, entry, command.drop_later)):
            return {"unchanged": True}
        self._correct(*events)
        return {}

    def _points(self, command: commands.AddPoints) -> None:
        if not command.points:
            raise BadInput(tr("Give a number of points other than 0."))
        play = Play(write_adjustment(GivePoints(command.points, command.player, command.reason)), seconds=0)
        self._correct(*before_the_end(self._match, play))

    def _turn(self, command: commands.SetTurn) -> Json:
        if self._match.position.turn == command.player:
            return {"unchanged": True}
        self._correct(Play(write_adjustment(GiveTurn(command.player)), seconds=0))
        return {}

    def _undo(self, command: commands.Command) -> None:
        """Undoing the entry that the latest correction added counts as reverting that correction."""
        match = self._match
        if match.corrections[-1:] == (correction(match.apply(TakeBack()), match),):
            self._current.correct(TakeBack(), Reverted())
        else:
            self._current.correct(TakeBack())

    def _redo(self, command: commands.Command) -> None:
        match = self._current.match
        if not match or not match.undone:
            raise Illegal("nothing-to-redo", tr("There is no turn to redo."))
        self._current.correct(Play(match.undone[0].entry, match.undone[0].corrected))

    def _edit(self, command: commands.EditHeader) -> None:
        _check_header(command.header)
        if any(self._match.header.get(key) != value for key, value in command.header.items()):
            self._correct(*editing(self._match, command.header))

    def _scores(self, command: commands.SetScores) -> None:
        match = self._current.match
        if not match or not match.header.get("joined"):
            raise Illegal("not-joined", tr("Points can be given only in a game that the referee joined under way."))
        self._correct(carry_scores(match, command.scores))

    def _rules(self, command: commands.SetRules) -> None:
        current, match = self._current, self._current.match
        check_switches(current.game, command.rules)
        if match and not match.over and not (command.later and match.turns):
            current.correct(Edit(command.rules))
        switches = without_nulls(current.house_rules | command.rules)
        current.remember(house_rules={**current.memory.house_rules, current.game.name: switches})

    def _names(self, command: commands.SetNames) -> None:
        current, match, memory = self._current, self._current.match, self._current.memory
        if not command.this_game:
            current.remember(names=renamed(memory.names, command.names))
        if match and not command.later:
            colours = {*match.position.players, *memory.game_names}
            own = {colour: name for colour, name in command.names.items() if colour in colours}
            if match.over and not command.this_game:
                own = _for_the_nameless(own, memory.game_names)
            current.remember(game_names=renamed(memory.game_names, own))
        current.refresh_fields()

    def _correct(self, *events: Event) -> None:
        """Applies events so that `revert` can undo them."""
        self._write(*events, correction(self._match, self._match.apply(*events)))

    def _write(self, *events: Event) -> None:
        """Applies events that hold the sender's own data, after checking the game's size."""
        if match := self._current.match:
            _check_size(match.apply(*events))
        self._current.correct(*events)


def _for_the_nameless(names: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """People often type their names once the game is over. That may fill a gap in it, but never moves a result."""
    taken = set(map(person, given.values()))
    return {colour: name for colour, name in names.items() if colour not in given and person(name) not in taken}


def _check_header(keys: Iterable[str]) -> None:
    for key in keys:
        if key in _NOT_OF_THE_HEADER or key != key.strip().lower():
            raise BadInput(f'"{key[:40]}" cannot be set in a game\'s header.')


def _check_size(match: Match[Any]) -> None:
    """A game must stay within what a record may hold, or it could be exported but not imported."""
    if len(match.turns) > MAX_MOVES or len(compact(write_record(match))) > MAX_RECORD_BYTES // 2:
        raise BadInput(tr("That would make the game too large to be stored."))
