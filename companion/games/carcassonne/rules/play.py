"""The rules: from one position to the next. Pure, and every foul is an `Illegal` with its reason."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from companion.games.carcassonne.rules.board import Board, Spot, fits
from companion.games.carcassonne.rules.box import river_tiles_left
from companion.games.carcassonne.rules.fouls import early_foul, foul, meeple_foul, stranger_foul, tile_foul, turn_foul
from companion.games.carcassonne.rules.moves import AcceptTable, Discard, LateMeeple, LateRecall, Lay, Move
from companion.games.carcassonne.rules.part import BUILDINGS, FIELD, KINDS
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.river import River, is_lake, is_volcano
from companion.games.carcassonne.rules.scoring import Meeple, award, final_awards, is_complete, totals
from companion.games.carcassonne.rules.seating import SEATS, Seating
from companion.games.carcassonne.rules.setup import Setup
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import BadInput, GivePoints, GiveTurn, Illegal, not_playing, who
from companion.referee.words import tr

MAX_DISCARDS = 200
MAX_MEEPLES = 100  # more than all the colours have, even with fouls let stand


def start(players: Sequence[str], setup: Setup, open_seats: bool = False) -> Position:
    """The empty table. With open seats, or no players given, players join as their meeples appear."""
    return Position(setup, Seating(tuple(players), fixed=bool(players) and not open_seats))


def carry(opening: Position, points: Mapping[str, int]) -> Position:
    """With the points from before the referee joined. Whoever has some is playing, even with no meeple in view."""
    seating = opening.seating
    if not seating.fixed:
        for player in points:
            seating = seating.joined(player)
    if len(seating.players) > max(SEATS):
        raise BadInput(f"Carcassonne is for {max(SEATS)} players at most.")
    return replace(opening, seating=seating, points=dict(points))


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises Illegal."""
    if position.over:
        raise Illegal("game-over", tr("This game is over."))
    match move:
        case Lay():
            return _lay(position, move)
        case Discard():
            return _discard(position, move)
        case LateMeeple():
            return _late_meeple(position, move)
        case LateRecall(player):
            return _score(position, [_abbot_to_recall(position, player).spot])
        case AcceptTable(board, meeples):
            return _accept(position, board, meeples)
        case GivePoints(points, player):
            seating = _seating_with(position, player)
            return replace(position, seating=seating, points=_added(position, {player: points}), awards=())
        case GiveTurn(player):
            return replace(position, seating=_seating_with(position, player).handed_to(player), awards=())


def finish(position: Position) -> Position:
    """The game with its final scoring. The meeples stay where they are, as they do on a real table."""
    if position.over:
        return position
    awards = final_awards(position.board, position.meeples, position.setup)
    return replace(position, points=_added(position, totals(awards)), awards=tuple(awards), over=True)


def placements(position: Position, tile: Tile) -> Iterator[Lay]:
    """Every legal way to lay a tile, in any rotation, as yet without a meeple."""
    gaps = position.board.gaps if position.board else {(0, 0): (None,) * 4}
    for at, needs in gaps.items():
        for turned in tile.rotations:
            if fits(turned, needs) and not tile_foul(position, turned, at):
                yield Lay(turned, at)


def follow_ups(position: Position, lay: Lay) -> list[Lay]:
    """Every legal way to finish the turn that a bare `lay` begins: nothing first, then the figures, then a recall."""
    player = lay.player or position.turn
    if player is None:
        return [lay]
    board = position.board.with_tile(lay.at, lay.tile)
    figures = [
        replace(lay, meeple=place, abbot=each.abbot, large=each.large)
        for place, each in _figures(position, board, lay.at, player)
    ]
    return [lay, *figures, *([replace(lay, recall=True)] if position.abbot_of(player) else [])]


def late_meeples(position: Position, at: Cell, player: str) -> list[LateMeeple]:
    """Every meeple that a player could still add to a laid tile."""
    return [
        LateMeeple(player, at, place, each.abbot, large=each.large)
        for place, each in _figures(position, position.board, at, player)
        if not is_complete(position.board, each.spot)
    ]


def meeple_on(board: Board, at: Cell, place: str, player: str, abbot: bool = False, large: bool = False) -> Meeple:
    """The meeple that stands on the named part of a laid tile. Raises Illegal if there is no such part."""
    tile = board.at(at)
    if tile is None:
        raise foul("no-tile", tr("A meeple needs a tile to stand on."), at)
    index = tile.find(place)
    if index is None:
        kind = place.partition(":")[0]
        if place == kind and tile.has(kind):
            raise BadInput(f"The tile '{tile}' has more than one {kind}; say which by one of its sides.")
        feature = KINDS.get(kind, kind)
        elsewhere = tr("That tile has no {feature} on that side to stand on.", feature=feature)
        sentence = elsewhere if tile.has(kind) else tr("That tile has no {feature} to stand on.", feature=feature)
        raise foul("no-such-feature", sentence, at)
    return Meeple(player, at, index, abbot, large)


def _figures(position: Position, board: Board, at: Cell, player: str) -> Iterator[tuple[str, Meeple]]:
    """Each figure that a player may put on a tile, with the name of its place."""
    for index, part in enumerate(board[at].parts):
        usual = Meeple(player, at, index)
        figures = [usual, replace(usual, abbot=True)] if part.kind in BUILDINGS else [usual]
        if position.large_in_hand(player):
            figures.append(replace(usual, large=True))
        yield from ((part.name, each) for each in figures if not meeple_foul(position, board, each))


def _lay(position: Position, lay: Lay) -> Position:
    if not lay.stands or position.board.at(lay.at):  # two tiles in one place cannot stand
        _raise_if(tile_foul(position, lay.tile, lay.at) or turn_foul(position, lay.player, lay.at))
    player = lay.player or position.turn
    board = position.board.with_tile(lay.at, lay.tile)

    meeples, recalled = position.meeples, []
    if lay.meeple or lay.recall:
        if player is None:
            raise BadInput('The order of play is not known yet, so this move needs its "player".')
        if lay.meeple and lay.recall:
            raise foul(
                "recall-and-place", tr("Either recall the abbot or place a meeple, not both in one turn."), lay.at
            )
        if lay.meeple:
            meeple = meeple_on(board, lay.at, lay.meeple, player, lay.abbot, lay.large)
            if not lay.stands:
                _raise_if(meeple_foul(position, board, meeple))
            meeples = _with_meeple(position, meeple)
        else:
            recalled.append(_abbot_to_recall(position, player).spot)

    seating = position.seating
    if position.board:
        seating = seating.after(player if lay.meeple or lay.recall else lay.player)
        if is_volcano(lay.tile, position.setup):
            seating = replace(seating, spare_turn=True)
        river = position.river.after(position.board, lay.at, lay.tile, position.setup)
    else:  # The start tile is nobody's turn.
        seating = seating.joined(meeples[0].player) if meeples else seating
        river = River.on(board, position.setup)
    laid = _with_dead_end(replace(position, board=board, meeples=meeples, seating=seating, river=river, last=lay.at))
    return _score(laid, [*_completed_by(laid, lay.at), *recalled])


def _discard(position: Position, discard: Discard) -> Position:
    tile = discard.tile
    if len(position.discards) >= MAX_DISCARDS:
        raise BadInput(f"A game can have {MAX_DISCARDS} discarded tiles at most.")
    if not discard.stands:
        _raise_if(early_foul(position, tile))
        if place := next(placements(position, tile), None):
            raise foul("tile-fits", tr("That tile fits somewhere, so it must be laid and not put aside."), place.at)
    river = replace(position.river, lake=True) if is_lake(tile, position.setup) else position.river
    if river.flowing and not tile.river:
        river = replace(river, cut_short=True)
    return _with_dead_end(replace(position, discards=(*position.discards, tile), river=river, awards=()))


def _with_dead_end(position: Position) -> Position:
    """The river is over once none of its tiles that are left can be laid. A camera does not see them put aside."""
    if position.river.flowing and not any(next(placements(position, t), None) for t in river_tiles_left(position)):
        return replace(position, river=replace(position.river, cut_short=True))
    return position


def _late_meeple(position: Position, late: LateMeeple) -> Position:
    board = position.board
    meeple = meeple_on(board, late.at, late.meeple, late.player, late.abbot, late.large)
    complete = is_complete(board, meeple.spot)
    if not late.stands:
        _raise_if(stranger_foul(position, late.player, late.at) or meeple_foul(position, board, meeple))
        if complete:
            raise foul("too-late", tr("That is finished already, so it is too late for a meeple."), late.at)
    placed = replace(position, meeples=_with_meeple(position, meeple), seating=position.seating.joined(late.player))
    return _score(placed, [meeple.spot] if complete else [])


def _accept(position: Position, board: Board, meeples: Sequence[Meeple]) -> Position:
    """Scores what was finished unseen, and never again what was finished before."""
    old = position.board

    def on_both(meeple: Meeple) -> bool:
        return old.at(meeple.at) == board.at(meeple.at)

    left_over = {meeple for meeple in meeples if on_both(meeple) and is_complete(old, meeple.spot)}
    taken_back = [meeple for meeple in position.meeples if on_both(meeple) and is_complete(board, meeple.spot)]
    standing = tuple(meeple for meeple in dict.fromkeys([*taken_back, *meeples]) if meeple not in left_over)

    seating = position.seating
    for meeple in standing:
        seating = seating.joined(meeple.player)
    seating = replace(seating, number=seating.number + max(len(board), 1) - max(len(old), 1))
    last = position.last if position.last and board.at(position.last) else None
    river = River.on(board, position.setup)
    accepted = _with_dead_end(replace(position, board=board, meeples=standing, seating=seating, river=river, last=last))
    return _score(accepted, [meeple.spot for meeple in standing if is_complete(board, meeple.spot)])


def _seating_with(position: Position, player: str) -> Seating:
    if player not in position.players and (position.seating.fixed or len(position.players) == max(SEATS)):
        raise not_playing(player)
    return position.seating.joined(player)


def _added(position: Position, points: Mapping[str, int]) -> dict[str, int]:
    return {**position.points, **{player: position.points.get(player, 0) + won for player, won in points.items()}}


def _with_meeple(position: Position, meeple: Meeple) -> tuple[Meeple, ...]:
    if len(position.meeples) >= MAX_MEEPLES:
        raise BadInput(f"There can be {MAX_MEEPLES} meeples on the board at most.")
    return *position.meeples, meeple


def _abbot_to_recall(position: Position, player: str) -> Meeple:
    abbot = position.abbot_of(player)
    if abbot is None:
        raise foul("no-abbot-to-recall", tr("{player} has no abbot on the board to recall.", player=who(player)))
    return abbot


def _completed_by(position: Position, at: Cell) -> Iterator[Spot]:
    """The complete features that run over a tile, and the complete buildings with a meeple on or next to it."""
    board = position.board
    for index, part in enumerate(board[at].parts):
        if part.edges and part.kind != FIELD and board.is_closed((at, index)):
            yield at, index
    for meeple in position.meeples:
        near = abs(meeple.at[0] - at[0]) <= 1 and abs(meeple.at[1] - at[1]) <= 1
        if near and board[meeple.at].parts[meeple.part].kind in BUILDINGS and is_complete(board, meeple.spot):
            yield meeple.spot


def _score(position: Position, spots: Iterable[Spot]) -> Position:
    """Pays for the features at these spots and sends their meeples home."""
    meeples, awards = position.meeples, []
    for spot in spots:
        scored = award(position.board, spot, meeples, position.setup)
        if scored.meeples:
            awards.append(scored)
            meeples = tuple(meeple for meeple in meeples if meeple not in scored.meeples)
    if not (awards or position.awards):
        return position
    return replace(position, meeples=meeples, points=_added(position, totals(awards)), awards=tuple(awards))


def _raise_if(problem: Illegal | None) -> None:
    if problem:
        raise problem
