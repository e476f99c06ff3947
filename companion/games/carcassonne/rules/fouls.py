"""Everything that the rules forbid, each with its reason and a plain sentence.

The checks return the foul rather than raise it, because they also serve to list what is allowed.
"""

from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.part import CITY, FIELD, GARDEN, HUT, KINDS, MONASTERY, RIVER, ROAD
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import FACING, SIDE_NAMES, SIDES, Cell, beyond, cell_name
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import Illegal, Mark, who
from companion.referee.words import Text, tr

_TAKEN = {
    CITY: lambda name: tr("That city is taken: {player} has a meeple on it already.", player=name),
    ROAD: lambda name: tr("That road is taken: {player} has a meeple on it already.", player=name),
    RIVER: lambda name: tr("That river is taken: {player} has a meeple on it already.", player=name),
    FIELD: lambda name: tr("That field is taken: {player} has a meeple on it already.", player=name),
    MONASTERY: lambda name: tr("That monastery is taken: {player} has a meeple on it already.", player=name),
    GARDEN: lambda name: tr("That garden is taken: {player} has a meeple on it already.", player=name),
    HUT: lambda name: tr("That hut is taken: {player} has a meeple on it already.", player=name),
}


def tile_foul(position: Position, tile: Tile, at: Cell) -> Illegal | None:
    """Why the tile may not lie there, if it may not."""
    board = position.board
    if not board:
        if position.setup.starts_with_river and len(tile.river) != 1:
            return foul("source-first", tr("With The River, the first tile is the river's source."), at)
        return None
    if board.at(at):
        return foul("occupied", tr("There is a tile in that place already."), at)
    needs = board.needs(at)
    if not any(needs):
        return foul("detached", tr("A tile must touch another tile along a whole side."), at)
    for side, needed, shown in zip(SIDES, needs, tile.sides, strict=True):
        if needed and needed != shown:
            sentence = tr(
                "The tile does not fit: its {shown} meets a {needed} on the {side} side.",
                shown=KINDS[shown],
                needed=KINDS[needed],
                side=SIDE_NAMES[side],
            )
            return foul("mismatch", sentence, at, *(beyond(at, side) for side in board.clashes(at, tile)))
    return order_foul(position, tile, at) or _course_foul(position, tile, at)


def order_foul(position: Position, tile: Tile, *at: Cell) -> Illegal | None:
    """Why it is not the time for this tile: The River comes first, and its lake last."""
    if tile.river and position.river_is_closed:
        return foul("lake-last", tr("The river has ended already: the lake must be its last tile."), *at)
    return early_foul(position, tile, *at)


def early_foul(position: Position, tile: Tile, *at: Cell) -> Illegal | None:
    """Why the tile should not have been drawn yet; it may be neither laid nor put aside."""
    if position.river.flowing and not tile.river:
        return foul("river-first", tr("The river is laid first: draw river tiles until the lake is down."), *at)
    return None


def _course_foul(position: Position, tile: Tile, at: Cell) -> Illegal | None:
    if not (position.river.mouths and tile.river) or (position.river.cut_short and position.setup.fishermen):
        return None
    upstream = [(side, neighbour) for side in tile.river if (neighbour := position.board.at(beyond(at, side)))]
    if not upstream:
        return foul("river-broken", tr("A river tile must carry the river on from its open end."), at)
    side, neighbour = upstream[0]
    onward = set(tile.river) - {side}
    if len(onward) == 1 and onward == set(neighbour.river) - {FACING[side]}:
        sentence = tr("The river may not turn straight back on itself: let this bend go the other way.")
        return foul("u-turn", sentence, at, beyond(at, side))
    return None


def turn_foul(position: Position, player: str | None, *at: Cell) -> Illegal | None:
    """Why it is not this player's turn. Where the order is only inferred, nobody is ever out of turn."""
    if player is None or not position.seating.fixed or position.seating.may_be_next(player):
        return None
    sentence = tr("It is {player}'s turn, not {other}'s.", player=who(str(position.turn)), other=who(player))
    return stranger_foul(position, player, *at) or foul("out-of-turn", sentence, *at)


def stranger_foul(position: Position, player: str, *at: Cell) -> Illegal | None:
    if position.seating.fixed and player not in position.players:
        return foul("not-playing", tr("{player} is not playing in this game.", player=who(player)), *at)
    return None


def meeple_foul(position: Position, board: Board, meeple: Meeple) -> Illegal | None:
    """Why the meeple may not stand there. `board` has its tile, which the position may not have yet."""
    kind, at, name = board[meeple.at].parts[meeple.part].kind, meeple.at, who(meeple.player)
    if not position.board:
        return foul("start-tile", tr("Nobody may put a meeple on the start tile."), at)
    if problem := _abbot_foul(position, meeple, kind) if meeple.abbot else _ground_foul(position, kind, at):
        return problem
    spots = board.feature(meeple.spot).spots
    if holders := [other for other in position.meeples if other.spot in spots]:
        sentence = _TAKEN[kind](who(holders[0].player))
        return foul("claimed", sentence, at, *(holder.at for holder in holders))
    if meeple.large and not position.setup.inns_cathedrals:
        return foul("no-large-meeple", tr("There is a large meeple only in a game with Inns & Cathedrals."), at)
    if meeple.large and not position.large_in_hand(meeple.player):
        return foul("large-in-use", tr("{player}'s large meeple is on the board already.", player=name), at)
    if not (meeple.abbot or meeple.large or position.in_hand(meeple.player)):
        return foul("no-meeple-left", tr("{player} has no meeple left: all seven are on the board.", player=name), at)
    return None


def _ground_foul(position: Position, kind: str, at: Cell) -> Illegal | None:
    setup = position.setup
    if kind == FIELD and not setup.farmers:
        return foul("no-farmers", tr("This game is played without farmers, so no meeple goes on a field."), at)
    if kind == RIVER and not setup.fishermen:
        return foul("on-river", tr("No meeple may stand on the river, unless you play with Fishermen."), at)
    if kind == HUT and not setup.fish_huts:
        return foul("no-huts", tr("A meeple may go on a hut only in a game with Fish Huts."), at)
    if kind == GARDEN:
        return foul("abbot-only", tr("Only an abbot may stand in a garden."), at)
    return None


def _abbot_foul(position: Position, abbot: Meeple, kind: str) -> Illegal | None:
    if not position.setup.abbot:
        return foul("no-abbot", tr("This game is played without the Abbot."), abbot.at)
    if kind not in (MONASTERY, GARDEN):
        sentence = tr("An abbot goes on a monastery or a garden, not on a {feature}.", feature=KINDS[kind])
        return foul("abbot-misplaced", sentence, abbot.at)
    if other := position.abbot_of(abbot.player):
        sentence = tr("{player}'s abbot is on the board already.", player=who(abbot.player))
        return foul("abbot-in-use", sentence, abbot.at, other.at)
    return None


def foul(reason: str, sentence: Text, *cells: Cell) -> Illegal:
    """The first cell is where the foul is; any others are what stands in its way."""
    marks = (Mark(cell_name(cell), "blocked" if index else "to") for index, cell in enumerate(cells))
    return Illegal(reason, sentence, tuple(marks))
