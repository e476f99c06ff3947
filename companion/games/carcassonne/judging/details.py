"""Pigsties and the meeples' sizes: too small to be sure of, and seldom of any weight.

The stories leave them out. What is plain to see is written in afterwards, and the rest is an open point once a score
depends on it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion.games.carcassonne.judging.reading import SURE_DETAIL, Reading
from companion.games.carcassonne.judging.sightings import Sightings
from companion.games.carcassonne.judging.sizes import Stay, one_at_a_time
from companion.games.carcassonne.judging.turns import ANSWERED, Game, entry_of, rewritten, turn_of, with_notes
from companion.games.carcassonne.rules.part import HUT, PIGSTY
from companion.games.carcassonne.rules.play import finish
from companion.games.carcassonne.rules.scoring import Award, Meeple
from companion.games.carcassonne.rules.sides import Cell, corners
from companion.referee.plain import Illegal, Json
from companion.referee.reading import RULED_OUT


@dataclass(frozen=True)
class Detail:
    """One thing that the record may have wrong."""

    match: Game
    kind: Literal["pigsty", "size"]
    number: int
    """The turn that has it."""
    at: Cell
    recorded: bool
    """Whether the record has a pigsty, or the large meeple."""
    player: str | None = None

    @cached_property
    def other(self) -> Game | None:
        """The game if it is the other way, unless it cannot be."""
        try:
            if self.kind == "size":
                return _resized(self.match, self.number, not self.recorded, self.player)
            laid = turn_of(self.match, self.at)
            tile = self.match.position.board[self.at].with_mark(PIGSTY, not self.recorded)
            return laid and rewritten(self.match, self.number, replace(laid.lay, tile=tile))
        except Illegal:
            return None

    @classmethod
    def of(cls, match: Game, kind: str, at: Cell) -> "Detail | None":
        """None if there is no such thing in the game, or the players have settled it."""
        if kind == "pigsty":
            laid = turn_of(match, at)
            detail = laid and cls(match, "pigsty", laid.number, at, laid.lay.tile.has(PIGSTY))
        elif number := _turns_with_meeples(match).get(at):
            entry = entry_of(match.turns[number - 1])
            player = entry.get("player") or match.after(number - 1).turn
            detail = cls(match, "size", number, at, entry.get("figure") == "large", player)
        else:
            return None
        return detail if detail and not _is_settled(match, detail.number, kind) else None

    def decides(self) -> bool:
        """Whether the result would differ by it, if the game ended now."""
        return bool(self.other and self.match.final_scores() != self.other.final_scores())

    def answered(self, there: bool) -> Game:
        match = self.match if there == self.recorded else self.other
        assert match
        return with_notes(match, self.number, {ANSWERED: [*_answered(match, self.number), self.kind]})


class Details:
    """Those of one game, set against the camera's latest word on them."""

    def __init__(self, match: Game, sightings: Sightings) -> None:
        self.match, self._sightings = match, sightings
        setup = match.position.setup
        awards = [award for turn in match.turns for award in turn.after.awards]
        self._open = list(_corners_of_huts(match, awards)) if setup.edition != "old" else []
        self._placed = _turns_with_meeples(match) if setup.inns_cathedrals else {}
        meeples = (*_sharing(awards), *match.after_last_turn.meeples) if self._placed else ()
        sized = {self._placed[m.at]: m for m in meeples if m.at in self._placed and not m.abbot}
        self._open += [Detail(match, "size", n, m.at, m.large, m.player) for n, m in sized.items()]
        self._open = [detail for detail in self._open if not _is_settled(match, detail.number, detail.kind)]

    def as_seen(self, reading: Reading) -> Game:
        """The game with one thing put right that the camera plainly sees otherwise."""
        plain = (each.other for each in self._open if self.lead(each, reading, least=SURE_DETAIL) > SURE_DETAIL)
        return next(filter(None, plain), self.match)

    def doubts(self, reading: Reading) -> list[Detail]:
        """What the camera cannot tell, though the result depends on it."""
        close = (each for each in self._open if self._may_count(each) and abs(self.lead(each, reading)) <= SURE_DETAIL)
        return [each for each in close if each.decides()]

    def lead(self, detail: Detail, reading: Reading, least: float = -SURE_DETAIL) -> float:
        """Nats against the record. Below `least`, it is not worked out how other meeples would have to change too."""
        if detail.kind == "pigsty":
            seen = reading.tiles.get(detail.at)
            odds = seen.pigsty(self.match.position.board[detail.at]) if seen else 0.0
            return -odds if detail.recorded else odds
        if (own := self._against_size(detail.number)) < least:
            return own
        if detail.other is None:
            return -RULED_OUT
        pairs = enumerate(zip(self.match.turns, detail.other.turns, strict=True), 1)
        changed = (number for number, (old, new) in pairs if old.entry != new.entry)
        return min(self._against_size(number) for number in changed)

    def _against_size(self, number: int) -> float:
        if _is_settled(self.match, number, "size"):
            return -2 * RULED_OUT
        recorded = entry_of(self.match.turns[number - 1]).get("figure") == "large"
        return self._large.get(number, 0.0) * (-1 if recorded else 1)

    @cached_property
    def _large(self) -> dict[int, float]:
        """Nats for each turn's meeple being the large one. Those that have gone home have a say too."""
        match, odds = self.match, dict[int, float]()
        turns = enumerate(match.turns, 1)
        until: dict[Meeple, float] = {m: n for n, turn in turns for award in turn.after.awards for m in award.meeples}
        until |= dict.fromkeys(match.after_last_turn.meeples, math.inf)
        for player in match.position.players:
            own = {self._placed[m.at]: m for m in until if m.player == player and m.at in self._placed and not m.abbot}
            stays = [Stay(number, until[meeple], self._seen_large(number, meeple)) for number, meeple in own.items()]
            odds |= dict(zip(own, one_at_a_time(stays), strict=True))
        return odds

    def _seen_large(self, number: int, meeple: Meeple) -> float:
        if _is_settled(self.match, number, "size"):
            return 2 * RULED_OUT * (1 if meeple.large else -1)
        return self._sightings.large(meeple)

    def _may_count(self, detail: Detail) -> bool:
        """Saves replaying the game for a meeple that has its feature to itself."""
        return detail.kind == "pigsty" or detail.at in self._contested

    @cached_property
    def _contested(self) -> set[Cell]:
        positions = (*(turn.after for turn in self.match.turns), finish(self.match.position))
        return {meeple.at for each in positions for meeple in _sharing(each.awards)}


def _sharing(awards: Iterable[Award]) -> Iterator[Meeple]:
    """The meeples on features that several players were on."""
    return (meeple for award in awards if len({m.player for m in award.meeples}) > 1 for meeple in award.meeples)


def _corners_of_huts(match: Game, awards: list[Award]) -> Iterator[Detail]:
    huts = (cell for award in awards if award.feature.kind == HUT for cell in award.feature.cells)
    for cell in dict.fromkeys(corner for hut in huts for corner in corners(hut)):
        if (laid := turn_of(match, cell)) and not laid.lay.tile.river:
            yield Detail(match, "pigsty", laid.number, cell, laid.lay.tile.has(PIGSTY))


def _is_settled(match: Game, number: int, kind: str) -> bool:
    return match.turns[number - 1].corrected or kind in _answered(match, number)


def _answered(match: Game, number: int) -> list[str]:
    return kinds if isinstance(kinds := entry_of(match.turns[number - 1]).get(ANSWERED), list) else []


def _turns_with_meeples(match: Game) -> dict[Cell, int]:
    """For each tile, the last turn that put a meeple on it."""
    entries = enumerate(map(entry_of, match.turns), 1)
    return {(entry["at"][0], entry["at"][1]): number for number, entry in entries if entry.get("meeple")}


def _resized(match: Game, number: int, large: bool, player: str | None) -> Game:
    """With one meeple of the other size, and any others that then must be: a player has one large and seven small."""
    wanted = {number: large}
    for rival in match.after(number - 1).meeples:
        if large and rival.large and rival.player == player and (earlier := _turns_with_meeples(match).get(rival.at)):
            wanted[earlier] = False
    turns, position = list(match.turns[: min(wanted) - 1]), match.after(min(wanted) - 1)
    for each, turn in enumerate(match.turns[len(turns) :], len(turns) + 1):
        entry = _sized(entry_of(turn), wanted[each]) if each in wanted else entry_of(turn)
        try:
            position = match.rules.play(position, entry)
        except Illegal as foul:
            if each in wanted or foul.reason not in ("large-in-use", "no-meeple-left"):
                raise
            entry = _sized(entry, foul.reason == "no-meeple-left")
            position = match.rules.play(position, entry)
        turns.append(replace(turn, entry=entry, after=position))
    return replace(match, turns=tuple(turns))


def _sized(entry: Json, large: bool) -> Json:
    return {key: value for key, value in entry.items() if key != "figure"} | ({"figure": "large"} if large else {})
