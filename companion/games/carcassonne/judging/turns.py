"""Finds and rewrites the turns of a Carcassonne game."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from companion.games.carcassonne.judging.reading import CONFIRMED
from companion.games.carcassonne.record import BRINGS, read_move, write_move
from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.box import box, expansion_of
from companion.games.carcassonne.rules.moves import Lay, Move
from companion.games.carcassonne.rules.part import CITY, HUT, MONASTERY, ROAD
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Award, award, is_complete
from companion.games.carcassonne.rules.setup import RIVER_2, Setup
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.log import Edit
from companion.referee.match import Match, Turn
from companion.referee.plain import Entry, Illegal, Json

Game = Match[Position]

ANSWERED = "answered"
"""A key of an entry: which of "pigsty" and "size" have been asked about and settled."""
SWITCHED_ON = "switched_on"
"""A key of the header: the expansions that are in the game only because the camera saw a tile of theirs."""


def entry_of(turn: Turn[Position]) -> Json:
    assert isinstance(turn.entry, dict)  # The rules have read it.
    return turn.entry


class Laid(NamedTuple):
    """The turn that laid a tile."""

    number: int
    lay: Lay
    before: Position
    turn: Turn[Position]


def turn_of(match: Game, cell: Cell) -> Laid | None:
    """None if the tile came with an accepted table."""
    for number in range(len(match.turns), 0, -1):
        if not (before := match.after(number - 1)).board.at(cell):
            move = read_move((turn := match.turns[number - 1]).entry)
            return Laid(number, move, before, turn) if isinstance(move, Lay) and move.at == cell else None
    return None


def is_vouched_for(turn: Turn[Position]) -> bool:
    """Whether the players have corrected or confirmed a turn, so that the camera must not overrule its tile."""
    return turn.corrected or CONFIRMED in turn.entry


def is_tile_vouched_for(match: Game, cell: Cell) -> bool:
    return bool((laid := turn_of(match, cell)) and is_vouched_for(laid.turn))


def uncorrected_turn_of(match: Game, cell: Cell) -> Laid | None:
    """None also if the players have written that turn themselves."""
    laid = turn_of(match, cell)
    return laid if laid and not laid.turn.corrected else None


def with_notes(match: Game, number: int, notes: Json) -> Game:
    """With keys in a turn's entry that the rules pay no heed to."""
    turn = match.turns[number - 1]
    return match.with_turn(number, replace(turn, entry=entry_of(turn) | notes))


def has_a_tile_to_lay(position: Position) -> bool:
    return position.setup.fishermen or any(next(rules.placements(position, tile), None) for tile in +box(position).left)


def points_left_lying(match: Game, cell: Cell) -> Award | None:
    """The most that a meeple would have scored at once, if a tile came with none though its player had one."""
    laid = uncorrected_turn_of(match, cell)
    if not laid or laid.lay.meeple or laid.lay.recall:
        return None
    before, after = laid.before, laid.turn.after
    if before.turn and not (before.in_hand(before.turn) or before.large_in_hand(before.turn)):
        return None
    scored = {spot for each in after.awards for spot in each.feature.spots}
    spots = ((cell, index) for index, part in enumerate(laid.lay.tile.parts) if part.kind in (CITY, ROAD, MONASTERY))
    free = (spot for spot in spots if spot not in scored and is_complete(after.board, spot))
    return max((award(after.board, spot, (), after.setup) for spot in free), key=lambda each: each.points, default=None)


def brought_by(tile: Tile, setup: Setup) -> str | None:
    """The expansion that a tile would switch on. The river tiles of fan sets may look like The River II's."""
    name = expansion_of(tile)
    if name == RIVER_2 and (setup.fishermen or setup.river_set or not setup.river):
        return None
    return name if name and not setup.has(name) else None


def without_misread_expansions(match: Game) -> Game:
    """An expansion goes off again once the tile that switched it on has been taken back, or seen to be another."""
    for name in (seen := match.header.get(SWITCHED_ON, [])):
        if all(expansion_of(tile) != name for tile in match.position.board.values()):
            lists = {"expansions": match.header.get("expansions", []), SWITCHED_ON: seen}
            with suppress(Illegal):  # Its large meeple has been played, so it is in the game after all.
                return match.apply(Edit({key: [n for n in names if n != name] or None for key, names in lists.items()}))
    return match


def played(match: Game, move: Move, confirmed: bool = False) -> Game:
    """Raises Illegal. Nobody has to switch on what the tiles make plain."""
    notes: dict[str, object] = {CONFIRMED: True} if confirmed else {}
    if isinstance(move, Lay):
        setup, source = match.position.setup, len(move.tile.river) == 1 and not match.position.board
        needed = ["fish-huts"] if move.tile.has(HUT) and not setup.fish_huts else []
        if source and not (setup.starts_with_river or setup.fishermen):
            needed.append("river")
        edits = {}
        if name := brought_by(move.tile, setup):
            needed.append(name)
            notes[BRINGS], edits[SWITCHED_ON] = name, [*match.header.get(SWITCHED_ON, []), name]
        if needed:
            edit = Edit({"expansions": [*match.header.get("expansions", []), *needed], **edits})
            match = followed_by(match.up_to(0).apply(edit), match.turns)
    entry = write_move(move) | notes
    turn = Turn(entry, _after(match.position, entry, move))
    return replace(match, turns=(*match.turns, turn), undone=())


def rewritten(match: Game, number: int, lay: Lay) -> Game:
    """With one turn changed. Raises Illegal, if it or a later one then breaks a rule."""
    old = match.turns[number - 1]
    head = played(match.up_to(number - 1), lay, CONFIRMED in old.entry)
    notes = {key: value for key, value in entry_of(old).items() if key in (ANSWERED, BRINGS)}
    if notes.get(BRINGS) != expansion_of(lay.tile):
        notes.pop(BRINGS, None)
    new = replace(head.turns[-1], entry=notes | entry_of(head.turns[-1]), corrected=old.corrected)
    return followed_by(replace(head, turns=(*head.turns[:-1], new)), match.turns[number:])


def followed_by(match: Game, later: tuple[Turn[Position], ...]) -> Game:
    turns, position = list(match.turns), match.position
    for turn in later:
        position = _after(position, turn.entry)
        turns.append(Turn(turn.entry, position, turn.corrected, turn.seconds))
    return replace(match, turns=tuple(turns))


@dataclass(frozen=True)
class _Play:
    key: tuple[int | str, str]
    position: Position = field(compare=False)
    entry: Entry = field(compare=False)
    move: Move | None = field(compare=False)


def _after(position: Position, entry: Entry, move: Move | None = None) -> Position:
    """Every look plays the game again from each doubtful turn, so the positions on the way are remembered."""
    known_by = id(position) if position.board else repr(position)  # An opening is made anew with each header.
    return _remembered(_Play((known_by, str(entry)), position, entry, move))


@lru_cache(maxsize=2048)
def _remembered(play: _Play) -> Position:
    return rules.play(play.position, play.move or read_move(play.entry))
