"""The coach's commands and its panel. This runs on the table's thread, and leaves all searching to the `Thinker`."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from companion.coach_service.commands import AllowHints, AskHint, AskReview, Kept, SeatComputer, ShowReach
from companion.coach_service.computers import PAUSE_SECONDS, Computers
from companion.coach_service.hints import Request
from companion.coach_service.review import Review
from companion.coach_service.seating import played_on, same_game, seats_open
from companion.coach_service.thinker import Task, Thinker
from companion.games.kit import Coached, coached
from companion.referee.coach import Analyst, Coach, Guide, Opponent, Outlook
from companion.referee.log import Play
from companion.referee.match import Match
from companion.referee.plain import BadInput, Illegal, Json, Mark, not_playing
from companion.referee.words import tr
from companion.table.commands import Command
from companion.table.port import TablePort
from companion.table.switches import is_serious

PANEL = "coach"
_OUTLOOK_SECONDS = 0.3
StoredMatch = Callable[[int], Match[Any]]


@contextmanager
def attach(table: TablePort, stored: StoredMatch | None = None, pause: float = PAUSE_SECONDS) -> Iterator[None]:
    """Coaches the table until the block ends. `stored` gives a past game by its number."""
    with closing(Thinker()) as thinker:
        table.submit(lambda: CoachService(table, thinker, stored, pause)).result()
        yield


class CoachService:
    """Hands the thinker one task at a time, always the most urgent, and drops answers about an earlier position."""

    def __init__(self, table: TablePort, thinker: Thinker, stored: StoredMatch | None, pause: float) -> None:
        self._table, self._thinker, self._stored = table, thinker, stored
        try:
            self._kept = Kept.model_validate(table.recalled(PANEL) or {})
        except ValidationError:
            self._kept = Kept()
        self._computers = Computers(self._kept.computers, pause)  # The two share the levels.
        self._coaches = {name: game.coach() for name, game in table.games.items() if isinstance(game, Coached)}
        self._match, self._seed = table.current.match, random.getrandbits(32)
        self._reach_cell: str | None = None
        self._thinking = False
        self._request: Request | None = None
        self._outlook: Outlook | None = None
        self._outlook_is_new = False
        self._review: Review | None = None
        self._past: Review | None = None
        self._offer("hint", AskHint, self._ask_hint)
        self._offer("hints", AllowHints, self._allow_hints)
        self._offer("reach", ShowReach, self._show_reach)
        self._offer("computer", SeatComputer, self._seat_computer)
        self._offer("settle", Command, self._settle)
        self._offer("review", AskReview, self._ask_review)
        table.listen(lambda _: self._refresh())
        self._refresh()

    @property
    def _coach(self) -> Coach[Any] | None:
        return self._coaches.get(self._table.current.game.name)

    @property
    def _by_taps(self) -> bool:
        return self._table.status.by_taps

    @property
    def _seats_open(self) -> bool:
        return not self._by_taps and (self._match is None or seats_open(self._match.position))

    def _offer(self, name: str, model: type[Command], handler: Callable[[Any], None]) -> None:
        def obey(command: Command) -> None:
            handler(command)
            self._refresh()

        self._table.offer(name, model, obey)

    def _ask_hint(self, command: AskHint) -> None:
        coached(self._table.current.game)
        if is_serious(self._match):
            raise Illegal("serious", tr("This is a serious game: there are no aids until it is over."))
        if not self._kept.hints:
            raise Illegal("hints-off", tr("Hints are switched off at this table."))
        if self._under_way().position.turn in self._computers.levels:
            raise Illegal("computers-turn", tr("It is the computer's turn."))
        given = command.model_extra or {}
        if not self._request or self._request.trouble or self._request.given != given:
            self._request = Request(given)

    def _allow_hints(self, command: AllowHints) -> None:
        self._kept.hints = command.allowed
        if not command.allowed:
            self._request = None
        self._keep()

    def _show_reach(self, command: ShowReach) -> None:
        self._kept.reach, self._reach_cell = command.shown, command.cell
        self._keep()

    def _seat_computer(self, command: SeatComputer) -> None:
        game, match, levels = self._table.current.game, self._match, self._computers.levels
        if command.level is None:
            levels.pop(command.colour, None)
        else:
            if not isinstance(self._coach, Opponent):
                raise BadInput(tr("The computer cannot play {game}.", game=game.title))
            if match and match.over:
                raise Illegal("game-over", tr("Start the next game, then seat the computer."))
            players = match.position.players if match else ()
            if command.colour not in players and not self._seats_open:
                raise not_playing(command.colour)
            if command.colour not in players and len({*players, *levels, command.colour}) > max(game.seats):
                raise BadInput(tr("{game} has only {seats} seats.", game=game.title, seats=max(game.seats)))
            levels[command.colour] = command.level
        self._computers.forget_move()
        self._keep()

    def _settle(self, _: Command) -> None:
        self._under_way()
        if not self._outlook or not self._outlook.finish:
            raise Illegal("not-settled", tr("The result is not settled yet."))
        if not self._outlook_is_new:
            raise Illegal("still-counting", tr("The coach is still counting. Try again in a moment."))
        self._table.correct(*(Play(entry) for entry in self._outlook.finish))

    def _ask_review(self, command: AskReview) -> None:
        if command.number is None:
            if not self._review:
                raise Illegal("no-review", tr("There is no finished game on the table that the coach can review."))
            self._review.retry()
            return
        if not self._stored:
            raise BadInput(tr("This table stores no games."))
        match = self._stored(command.number)
        game = self._table.games[match.header["game"]]
        if not isinstance(coach := self._coaches.get(game.name), Analyst):
            raise BadInput(tr("The coach cannot review {game}.", game=game.title))
        if not _was_played(match):
            raise Illegal("no-review", tr("A game is reviewed once it has been played."))
        self._past = Review(coach, match, command.number)

    def _under_way(self) -> Match[Any]:
        if self._match is None:
            raise Illegal("no-game", tr("No game has begun yet."))
        if self._match.over:
            raise Illegal("game-over", tr("The game is over."))
        return self._match

    def _keep(self) -> None:
        self._table.remember(PANEL, self._kept.model_dump())

    def _refresh(self) -> None:
        table, coach = self._table, self._coach
        if table.current.match is not self._match:
            self._follow(table.current.match)
        if self._computers.levels and not isinstance(coach, Opponent):
            self._unseat_computers()
        match, move = self._match, self._computers.move
        if match and move and self._plays_itself(match):
            self._computers.forget_move()
            table.correct(Play(move.entry))
            self._refresh()
            return
        if match and _was_played(match) and not self._review and isinstance(coach, Analyst):
            self._review = Review(coach, match)
        table.dictate(move.entry if move else None, move.player if move else None)
        if not self._thinking and (task := self._next_task()):
            self._thinking = True
            self._thinker.take(task, lambda outcome: table.submit(lambda: self._hear(outcome)))
        table.post(PANEL, self._panel() if coach else None)

    def _follow(self, match: Match[Any] | None) -> None:
        before, self._match = self._match, match
        # After a further turn the old outlook stands until the new one is ready, so that the page does not flicker.
        if is_serious(match) or not (before and match and played_on(before, match)):
            self._outlook = None
        self._request = self._review = self._reach_cell = None
        self._outlook_is_new = False
        self._computers.forget_move()
        if before and not same_game(before, match):
            self._seed, self._past = random.getrandbits(32), None
            self._unseat_computers()

    def _unseat_computers(self) -> None:
        self._computers.levels.clear()
        self._keep()

    def _plays_itself(self, match: Match[Any]) -> bool:
        """After an undo the computer waits, or nobody could ever take back the turn before its own."""
        return self._by_taps and not self._table.status.paused and not match.undone

    def _next_task(self) -> Task | None:
        match, coach, levels = self._match, self._coach, dict(self._computers.levels)
        if match and not match.over:
            if isinstance(coach, Opponent) and (task := self._computers.task(coach, match, self._by_taps, self._seed)):
                return _only_if(lambda: match is self._match and levels == self._computers.levels, task)
            if coach and self._request and (task := self._request.task(coach, match)):
                return task
            if isinstance(coach, Analyst) and match.turns and not (self._outlook_is_new or is_serious(match)):
                look = partial(coach.outlook, match.position, _OUTLOOK_SECONDS)
                task = Task(look, self._take_outlook, lambda _: self._take_outlook(None))
                return _only_if(lambda: match is self._match, task)
        return next((task for review in (self._past, self._review) if review and (task := review.task())), None)

    def _hear(self, outcome: Callable[[], None]) -> None:
        self._thinking = False
        outcome()
        self._refresh()

    def _take_outlook(self, outlook: Outlook | None) -> None:
        self._outlook, self._outlook_is_new = outlook, True

    def _marks(self) -> tuple[Mark, ...]:
        match, coach = self._match, self._coach
        if shown := self._computers.move or (self._request and self._request.hint):
            return shown.marks
        persons_turn = match and not match.over and match.position.turn not in self._computers.levels
        if match and persons_turn and self._kept.reach and isinstance(coach, Guide) and not is_serious(match):
            return coach.reach(match.position, self._reach_cell)
        return ()

    def _panel(self) -> Json:
        match, outlook, request = self._match, self._outlook, self._request
        guides = isinstance(self._coach, Guide) and not is_serious(match)
        panel: Json = {
            "can_play": isinstance(self._coach, Opponent),
            "can_review": [name for name, coach in self._coaches.items() if isinstance(coach, Analyst)],
            "seats_open": self._seats_open,
            "hints": self._kept.hints and not is_serious(match),
            "reach": {"shown": self._kept.reach, "cell": self._reach_cell} if guides else None,
            "marks": [asdict(mark) for mark in self._marks()],
            **self._computers.as_json(match, self._by_taps),
        }
        under_way = match is not None and not match.over
        if outlook and under_way and (self._kept.hints or outlook.finish):
            panel["outlook"] = {"safe": dict(outlook.safe), "apart": outlook.apart, "settled": bool(outlook.finish)}
        parts = {"hint": request, "review": self._review, "past": self._past}
        return panel | {key: part.as_json() for key, part in parts.items() if part}


def _was_played(match: Match[Any]) -> bool:
    return match.over and bool(match.turns)


def _only_if(wanted: Callable[[], bool], task: Task) -> Task:
    """The task, with its outcome ignored unless it is still `wanted` by then."""

    def guarded(take: Callable[[Any], None]) -> Callable[[Any], None]:
        return lambda outcome: take(outcome) if wanted() else None

    return replace(task, done=guarded(task.done), failed=guarded(task.failed))
