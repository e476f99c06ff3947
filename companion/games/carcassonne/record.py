"""Carcassonne as it is written down: headers and entries to positions, and moves back to entries."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool, StrictInt

from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.account import account, points_of, so_many_points
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.moves import AcceptTable, Discard, LateMeeple, LateRecall, Lay, Move
from companion.games.carcassonne.rules.notation import NotationError, read_place
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.seating import SEATS
from companion.games.carcassonne.rules.setup import EXPANSIONS, INNS_CATHEDRALS, RIVER_2, Setup
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import MAX_SETS, set_name
from companion.referee.adjustments import adjustment_account, adjustment_points, read_adjustment, write_adjustment
from companion.referee.match import Match
from companion.referee.open_points import OpenPoint, Question
from companion.referee.plain import BadInput, Entry, GivePoints, GiveTurn, Header, Json
from companion.referee.record import SharedHeader
from companion.referee.rules import Account, Points
from companion.referee.shapes import Colour, check_distinct, checked
from companion.referee.words import Text, joined, tr

MAX_COORDINATE = 10_000
MAX_TABLE_TILES = 2_000
BRINGS = "brings"
"""A key of an entry: the expansion that the camera switched on when it saw this tile."""
_OTHER_NAMES = {"river-ii": RIVER_2, "inns-and-cathedrals": INNS_CATHEDRALS}


def _word(text: object) -> object:
    """`The River` gives `river`, and `Fish Huts` gives `fish-huts`."""
    if not isinstance(text, str):
        return text
    word = "-".join(re.findall("[a-z]+|[0-9]+", text.lower())).removeprefix("the-")
    return _OTHER_NAMES.get(word, word)


def _known_figure(text: object) -> object:
    if isinstance(word := _word(text), str) and word not in ("meeple", "abbot", "large"):
        raise ValueError(
            f"{word[:30]!r} is an unknown figure; write meeple, abbot or large, and leave those of other expansions out"
        )
    return word


def _place(text: str) -> str | None:
    try:
        return read_place(text) if text.strip() else None
    except NotationError as fault:
        raise ValueError(str(fault).rstrip(".")) from None


_Coordinate = Annotated[StrictInt, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
At = tuple[_Coordinate, _Coordinate]
_Place = Annotated[str, AfterValidator(_place)]
_Figure = Annotated[Literal["meeple", "abbot", "large"], BeforeValidator(_known_figure)]
_ExpansionName = Literal["river", "river-2", "inns-cathedrals", "fishermen", "fish-huts", "abbot"]
_Expansion = Annotated[_ExpansionName, BeforeValidator(_word)]
_Edition = Annotated[Literal["old", "2014", "2021"], BeforeValidator(lambda year: _word(str(year)))]
_SetName = Annotated[str, AfterValidator(set_name)]


class _Switches(BaseModel):
    expansions: list[_Expansion] = Field(default=[], max_length=20)
    farmers: StrictBool = True
    herd: StrictBool = True
    unknown_figures: StrictBool = False
    edition: _Edition | None = None
    river_set: _SetName | None = None
    sets: list[_SetName] = Field(default=[], max_length=MAX_SETS)


class _Seats(SharedHeader):
    players: list[Colour] = Field(max_length=max(SEATS))
    open_seats: StrictBool = False


class _Entry(BaseModel):
    tile: str | None = None
    at: At | None = None
    meeple: _Place | None = None
    figure: _Figure | None = None
    recall: StrictBool = False
    discard: StrictBool = False
    player: Colour | None = None
    stands: StrictBool = False


class _LaidTile(BaseModel):
    tile: str
    at: At


class _StandingMeeple(BaseModel):
    meeple: _Place
    at: At
    player: Colour
    figure: _Figure | None = None


class _Table(BaseModel):
    tiles: list[_LaidTile] = Field(min_length=1, max_length=MAX_TABLE_TILES)
    meeples: list[_StandingMeeple] = Field(default=[], max_length=rules.MAX_MEEPLES)


class CarcassonneRules:
    finished_unless_said = True

    def start(self, header: Header) -> Position:
        seats = checked(_Seats, dict(header), "the record")
        check_distinct(seats.players)
        if len(seats.players) == 1 and not seats.open_seats:
            raise BadInput(f"Carcassonne needs {min(SEATS)} to {max(SEATS)} players.")
        opening = rules.start(seats.players, read_setup(header), open_seats=seats.open_seats)
        return rules.carry(opening, seats.carried or {})

    def play(self, position: Position, entry: Entry) -> Position:
        return rules.play(position, read_move(entry))

    def finish(self, position: Position) -> Position:
        return rules.finish(position)

    def account(self, before: Position, entry: Entry, after: Position) -> Account:
        if adjustment := read_adjustment(entry):
            return adjustment_account(self, adjustment)
        told = account(before, read_move(entry), after)
        if isinstance(entry, dict) and (title := EXPANSIONS.get(str(entry.get(BRINGS)))):
            news = tr("That tile is from {expansion}, so I have switched it on.", expansion=title)
            return replace(told, text=joined(told.text, news))
        return told

    def points(self, before: Position, entry: Entry | None, after: Position) -> list[Points]:
        adjustment = read_adjustment(entry)
        return adjustment_points(self, adjustment) if adjustment else points_of(after.awards)

    def question(self, match: Match[Position], point: OpenPoint) -> Question | None:
        from companion.games.carcassonne.judging.open_points import question  # That reads entries through this module.

        return question(match, point)

    def in_words(self, score: int) -> Text:
        return so_many_points(score)


def read_setup(header: Header) -> Setup:
    given = checked(_Switches, dict(header), "the record")
    return Setup(
        river="river" in given.expansions,
        river_2=RIVER_2 in given.expansions,
        inns_cathedrals=INNS_CATHEDRALS in given.expansions,
        fishermen="fishermen" in given.expansions,
        fish_huts="fish-huts" in given.expansions,
        abbot="abbot" in given.expansions,
        farmers=given.farmers,
        herd=given.herd,
        edition=given.edition,
        river_set=given.river_set,
        sets=tuple(given.sets),
        unknown_figures=given.unknown_figures,
    )


def read_tile(text: object) -> Tile:
    if not isinstance(text, str):
        raise BadInput('A tile is written as text, such as "city:N road:EW".')
    try:
        return Tile.parse(text)
    except NotationError as fault:
        raise BadInput(str(fault)) from None


def read_move(entry: Entry) -> Move:
    if not isinstance(entry, dict):
        raise BadInput('A move is an object, such as {"tile": "city:N road:EW", "at": [0, 0]}.')
    if "table" in entry:
        return read_table(entry["table"])
    if adjustment := read_adjustment(entry):
        return adjustment
    given = checked(_Entry, entry, "the move")
    abbot, large = given.figure == "abbot", given.figure == "large"
    if large and not given.meeple:
        raise BadInput('The large meeple needs a "meeple" that says where it stands, such as "city:N".')
    if abbot and not (given.meeple or given.recall):
        raise BadInput('The abbot needs a "meeple" that says where it stands, such as "monastery".')
    if given.tile is None:
        if given.player and given.at and given.meeple and not given.recall:
            return LateMeeple(given.player, given.at, given.meeple, abbot, given.stands, large)
        if given.player and given.recall and not given.meeple:
            return LateRecall(given.player)
        raise BadInput('"tile" is missing from the move.')
    tile = read_tile(given.tile)
    if given.discard:
        if given.at or given.meeple or given.recall:
            raise BadInput('A discarded tile has no "at", and no meeple goes with it.')
        return Discard(tile, given.stands)
    if given.at is None:
        raise BadInput('"at" is missing from the move.')
    return Lay(tile, given.at, given.meeple, abbot, given.recall, given.player, given.stands, large)


def read_table(table: object) -> AcceptTable:
    """Loose tiles and meeples, as `write_table` gives them. They need not be legal."""
    given = checked(_Table, table, "the table")
    board = Board((laid.at, read_tile(laid.tile)) for laid in given.tiles)
    if len(board) < len(given.tiles):
        raise BadInput("The table has two tiles in one place.")
    meeples = (
        rules.meeple_on(
            board, each.at, each.meeple or "feature", each.player, each.figure == "abbot", each.figure == "large"
        )
        for each in given.meeples
    )
    return AcceptTable(board, tuple(meeples))


def write_move(move: Move) -> Json:
    """The entry from which `read_move` makes the same move again."""
    entry: Json
    match move:
        case Lay():
            entry = {"tile": move.tile.text, **_figure(move.meeple, move), "recall": move.recall}
            entry |= {"player": move.player, "stands": move.stands}
        case Discard():
            entry = {"tile": move.tile.text, "discard": True, "stands": move.stands}
        case LateMeeple():
            entry = {**_figure(move.meeple, move), "player": move.player, "stands": move.stands}
        case LateRecall():
            entry = {"recall": True, "player": move.player}
        case AcceptTable():
            entry = {"table": write_table(move.board, move.meeples)}
        case GivePoints() | GiveTurn():
            return write_adjustment(move)
    return _said(entry)


def write_table(board: Board, meeples: tuple[Meeple, ...]) -> Json:
    return {
        "tiles": [{"tile": tile.text, "at": list(at)} for at, tile in board.items()],
        "meeples": [
            _said({**_figure(board[each.at].parts[each.part].name, each), "player": each.player}) for each in meeples
        ],
    }


def _figure(place: str | None, of: Lay | LateMeeple | Meeple) -> Json:
    return {"at": list(of.at), "meeple": place, "figure": "abbot" if of.abbot else "large" if of.large else None}


def _said(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if value}
