"""The fish game as it is written down: headers and entries to positions, and turns to words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictBool

from companion.games.fish.rules.board import Board, cells
from companion.games.fish.rules.position import PENGUINS, PRESETS, Move, Position
from companion.referee.adjustments import adjustment_account, adjustment_points, read_adjustment
from companion.referee.match import Match
from companion.referee.open_points import OpenPoint, Question
from companion.referee.plain import Adjustment, BadInput, Entry, GivePoints, Header, Illegal, Mark, not_playing, who
from companion.referee.record import SharedHeader
from companion.referee.rules import Account, Points
from companion.referee.shapes import Colour, check_distinct, checked
from companion.referee.words import Text, joined, listed, located, tr, trn

_CELL = r"([A-Z]{1,2}) ?0*([0-9]{1,3})"
_MOVE = re.compile(rf"(?:{_CELL}\s*(?:->|[-\u2013\u2014>\u2192,])?\s*)?{_CELL}")
_board = lru_cache(maxsize=16)(Board)


class _Header(SharedHeader):
    board: Annotated[list[str], BeforeValidator(lambda rows: rows.splitlines() if isinstance(rows, str) else rows)]
    players: list[Colour] = Field(max_length=max(PENGUINS))
    rules: Annotated[Literal["casual", "printed"], BeforeValidator(lambda word: str(word).strip().lower())] = "casual"
    place_on_one_fish: StrictBool | None = None
    tiles_break_ties: StrictBool | None = None
    collect_last_tiles: StrictBool | None = None


class _Stand(BaseModel):
    """A foul that the players let stand."""

    stand: str
    player: Colour
    took: str | None = None


class _Scoop(BaseModel):
    scoop: list[Annotated[list[str], Field(min_length=1)]] = Field(min_length=1)
    player: Colour


class _Table(BaseModel):
    """The table accepted as it is: where the penguins stand, and all the tiles that are off the board."""

    penguins: dict[Colour, list[str]]
    won: dict[Colour, list[str]] = {}
    lost: list[str] = []
    turn: Colour
    moving: StrictBool = False
    """The placing is over, even though no tile is recorded as won and penguins may be missing."""


class FishRules:
    finished_unless_said = False

    def start(self, header: Header) -> Position:
        given = checked(_Header, header, "the record")
        check_distinct(given.players)
        preset = PRESETS[given.rules]
        switches = replace(preset, **given.model_dump(include=set(vars(preset)), exclude_none=True))
        opening = Position.opening(_board(tuple(given.board)), given.players, switches)
        return replace(opening, carried=tuple((given.carried or {}).items()))

    def play(self, position: Position, entry: Entry) -> Position:
        if not position.players:
            raise BadInput(tr("The game has no players."))
        if isinstance(entry, str):
            return position.play(read_move(position.board, entry))
        if adjustment := read_adjustment(entry):
            return _adjusted(position, adjustment)
        if isinstance(entry, dict) and "stand" in entry:
            return _let_stand(position, checked(_Stand, entry, "the entry"))
        if isinstance(entry, dict) and "scoop" in entry:
            scoop = checked(_Scoop, entry, "the entry")
            paths = [[read_cell(position.board, name) for name in path] for path in scoop.scoop]
            return position.scoop(_seat(position, scoop.player), paths)
        if isinstance(entry, dict) and "table" in entry:
            return _accept(position, checked(_Table, entry["table"], "the accepted table"))
        raise BadInput('A move is written as text, such as "D1" or "B8-C7".')

    def finish(self, position: Position) -> Position:
        return position.finish()

    def account(self, before: Position, entry: Entry, after: Position) -> Account:
        if adjustment := read_adjustment(entry):
            return adjustment_account(self, adjustment)
        account = _deed(before, entry, after)
        retiring = [who(player) for player in after.retired if player not in before.retired]
        if retiring and not after.over:
            out = trn(
                "{players} cannot move any more.",
                "{players} cannot move any more.",
                len(retiring),
                players=listed(retiring),
            )
            return replace(account, text=joined(account.text, out))
        return account

    def points(self, before: Position, entry: Entry | None, after: Position) -> list[Points]:
        if adjustment := read_adjustment(entry):
            return adjustment_points(self, adjustment)
        return [each for seat in range(len(after.players)) for each in _fish_won(before, entry, after, seat)]

    def question(self, match: Match[Position], point: OpenPoint) -> Question | None:
        from companion.games.fish.judging.open_points import question  # That reads entries through this module.

        return question(match, point)

    def in_words(self, score: int) -> Text:
        return so_many_fish(score)

    def carried_on(self, before: Position, old: Entry, new: Entry, later: Sequence[Entry]) -> list[Entry]:
        """Each penguin that the change leaves elsewhere makes its next move from there."""
        if not (isinstance(old, str) and isinstance(new, str)):
            return list(later)
        board, entries = before.board, []
        was, now = read_move(board, old), read_move(board, new)
        places: dict[int | None, int | None]
        places = {was.end: now.end} if was.start == now.start else {was.end: was.start, now.start: now.end}
        for entry in later:
            move = read_move(board, entry) if isinstance(entry, str) else None
            start = places.pop(move.start, None) if move else None
            entries.append(entry if move is None or start is None else write_move(board, Move(start, move.end)))
        return entries

    def excused(self, before: Position, entry: Entry, keys: Header) -> Entry | None:
        """A penguin hides its tile, so it may turn out to have started on more than one fish."""
        if not (before.placing and before.switches.place_on_one_fish and isinstance(entry, str) and keys.get("board")):
            return None
        board = _board(tuple(checked(_Header, {"board": keys["board"], "players": []}, "the record").board))
        cell = board.named.get(write_move(before.board, read_move(before.board, entry)))
        return {"stand": entry, "player": before.turn} if cell is not None and board.fish[cell] > 1 else None


def so_many_fish(fish: int) -> Text:
    return trn("{n} fish", "{n} fish", fish)


def _scoop_words(player: str, fish: int) -> Text:
    return tr("{player} scoops up a floe worth {fish}.", player=who(player), fish=so_many_fish(fish))


def _deed(before: Position, entry: Entry, after: Position) -> Account:
    if isinstance(entry, str):
        move = read_move(before.board, entry)
        mover = None if move.start is None else before.owner(move.start)
        return _move_account(before, before.seat if mover is None else mover, move)
    if "stand" in entry:
        stand = checked(_Stand, entry, "the entry")
        took = read_cell(before.board, stand.took) if stand.took else None
        return _move_account(before, _seat(before, stand.player), read_move(before.board, stand.stand), took)
    if "scoop" not in entry:
        return Account(None, tr("The table was accepted as it stood."))
    (player, pile), board = _scooped(before, entry, after), before.board
    text = _scoop_words(player, board.worth(pile))
    if melted := board.worth(before.ice & ~after.ice & ~sum(after.won)):
        lost = trn(
            "The other {n} could not be collected by legal moves, and does not count.",
            "The other {n} could not be collected by legal moves, and do not count.",
            melted,
        )
        text = joined(text, lost)
    return Account(player, text, tuple(Mark(board.names[cell], "scored") for cell in cells(pile)))


def _scooped(before: Position, entry: Entry, after: Position) -> tuple[str, int]:
    """Who scooped, and the tiles that it won them."""
    scoop = checked(_Scoop, entry, "the entry")
    walked = sum({1 << read_cell(before.board, name) for path in scoop.scoop for name in path})
    return scoop.player, walked & after.won[_seat(before, scoop.player)]


def _fish_won(before: Position, entry: Entry | None, after: Position, seat: int) -> Iterator[Points]:
    """What an entry itself gives a seat, and then the tiles that its penguins take along as they leave the game."""
    player, worth = after.players[seat], before.board.worth
    name, gained = who(player), after.won[seat] & ~before.won[seat]
    under = gained & after.stood & ~before.stood
    if isinstance(entry, dict) and "scoop" in entry:
        under &= ~_scooped(before, entry, after)[1]
    if fish := worth(after.won[seat]) - worth(before.won[seat]) - worth(under):
        if isinstance(entry, dict) and "table" in entry:
            change = so_many_fish(abs(fish))
            more = tr("{player} has {fish} more on the accepted table.", player=name, fish=change)
            fewer = tr("{player} has {fish} fewer on the accepted table.", player=name, fish=change)
            yield Points(player, fish, more if fish > 0 else fewer, tr("Accepted tables"))
        elif isinstance(entry, dict) and "scoop" in entry:
            yield Points(player, fish, _scoop_words(player, fish), tr("Floes"))
        else:
            assert entry
            yield Points(player, fish, _deed(before, entry, after).text, tr("Moves"))
    if under:
        text = trn(
            "{player} gets the {n} fish under the penguins.",
            "{player} gets the {n} fish under the penguins.",
            worth(under),
            player=name,
        )
        yield Points(player, worth(under), text, tr("Under penguins"))


def read_move(board: Board, text: str) -> Move:
    found = _MOVE.fullmatch(text.strip().upper()) if len(text) < 100 else None
    if not found:
        raise BadInput(f'{text[:20]!r} is not a move; write "D1" to place a penguin or "B8-C7" to move one.')
    start = _cell(board, found[1] + found[2]) if found[1] else None
    return Move(start, _cell(board, found[3] + found[4]))


def read_cell(board: Board, text: str) -> int:
    start, cell = read_move(board, text)
    if start is not None:
        raise BadInput(f'{text!r} should be one cell, such as "D1".')
    return cell


def write_move(board: Board, move: Move) -> str:
    return "-".join(board.names[cell] for cell in move if cell is not None)


def write_cells(board: Board, mask: int) -> list[str]:
    return [board.names[cell] for cell in cells(mask)]


def _cell(board: Board, name: str) -> int:
    if name not in board.named:
        raise Illegal("off-board", tr("The board has no tile {cell}.", cell=name))
    return board.named[name]


def _seat(position: Position, player: str) -> int:
    if player not in position.players:
        raise not_playing(player)
    return position.players.index(player)


def _adjusted(position: Position, adjustment: Adjustment) -> Position:
    if isinstance(adjustment, GivePoints):
        _seat(position, adjustment.player)
        return replace(position, given=(*position.given, (adjustment.player, adjustment.points)))
    handed = replace(position, may_pass=False).turn_to(_seat(position, adjustment.turn))
    if handed.turn != adjustment.turn:
        raise Illegal("cannot-play", tr("{player} has no turn to make.", player=who(adjustment.turn)))
    return handed


def _let_stand(position: Position, stand: _Stand) -> Position:
    """Any foul may stand that leaves a position from which the game can go on."""
    board, seat = position.board, _seat(position, stand.player)
    move = read_move(board, stand.stand)
    took = read_cell(board, stand.took) if stand.took else None
    free = position.free & ~(1 << move.end)
    if move.start is None:
        possible = position.has_penguin_in_hand(seat) and took is None
    else:
        possible = not position.placing and position.owner(move.start) == seat
        possible &= took in (None, move.start, *cells(free))
    if not possible or free == position.free:
        raise Illegal("cannot-stand", tr("The game could not go on from there."))
    return position.force(move, seat, took)


def _accept(position: Position, table: _Table) -> Position:
    board = position.board
    names = [name for group in (*table.penguins.values(), *table.won.values(), table.lost) for name in group]
    named = [read_cell(board, name) for name in names]
    if len(set(named)) < len(named) or not all(board.fish[cell] for cell in named):
        raise BadInput("The accepted table names a tile twice, or a hole.")
    for player in (*table.penguins, *table.won):
        _seat(position, player)

    def mask(group: list[str]) -> int:
        return sum(1 << read_cell(board, name) for name in group)

    penguins = tuple(mask(table.penguins.get(player, [])) for player in position.players)
    won = tuple(mask(table.won.get(player, [])) for player in position.players)
    accepted = replace(position, ice=board.tiles & ~sum(won) & ~mask(table.lost), penguins=penguins, won=won)
    if position.placing:
        accepted = replace(accepted, placed=sum(penguins).bit_count())
    if table.moving or any(won):  # once tiles are won the placing is over, even if a penguin is missing
        accepted = replace(accepted, placed=accepted.finish().placed)
    out = tuple(player for player in position.retired if not penguins[_seat(position, player)])
    return replace(accepted, retired=out).turn_to(_seat(position, table.turn))


def _move_account(position: Position, seat: int, move: Move, took: int | None = None) -> Account:
    player, names = position.players[seat], position.board.names
    end = Mark(names[move.end], "to")
    if move.start is None:
        text = located(
            tr("{player} places a penguin on {cell}.", player=who(player), cell=end.cell),
            tr("{player} places a penguin.", player=who(player)),
        )
        return Account(player, text, (end,))
    start, fish = names[move.start], so_many_fish(position.board.fish[move.start if took is None else took])
    text = located(
        tr(
            "{player} moves from {start} to {end} and takes {fish}.",
            player=who(player),
            start=start,
            end=end.cell,
            fish=fish,
        ),
        tr("{player} takes {fish}.", player=who(player), fish=fish),
    )
    return Account(player, text, (Mark(names[move.start], "from"), end))
