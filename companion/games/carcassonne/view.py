"""A position as `board.js` draws it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache

from companion.games.carcassonne.rules.board import Board, Needs, Spot, fits
from companion.games.carcassonne.rules.box import (
    HUT_ADVICE,
    NO_SETS,
    Stock,
    box,
    expansion_of,
    has_small_river,
    known_designs,
)
from companion.games.carcassonne.rules.fouls import order_foul, tile_foul
from companion.games.carcassonne.rules.notation import write_part
from companion.games.carcassonne.rules.part import HUT, RIVER
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Award, Meeple, final_awards, totals
from companion.games.carcassonne.rules.setup import EXPANSIONS
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tilesets import TileSet
from companion.referee.plain import Illegal, Json
from companion.referee.words import quoted, tr, trn


def view(position: Position, own: Mapping[str, TileSet] = NO_SETS, trouble: str = "") -> Json:
    """`trouble` is what is wrong with the players' file of tiles, if anything."""
    board, stock = position.board, box(position, own)
    if_ended = [] if position.over else final_awards(board, position.meeples, position.setup)
    still_to_score = totals(if_ended)
    return {
        **table_view(board, position.meeples),
        "last": position.last and list(position.last),
        "over": position.over,
        "seats_fixed": position.seating.fixed,
        "setup": asdict(position.setup) | {"sets": list(position.setup.sets)},
        "players": {
            player: {
                "score": score,
                "if_ended": score + still_to_score[player],
                "meeples": position.in_hand(player),
                "abbot": position.setup.abbot and not position.abbot_of(player),
                "large": position.large_in_hand(player),
            }
            for player, score in position.scores.items()
        },
        "awards": [award_view(board, award) for award in position.awards],
        "if_ended": [award_view(board, award) for award in if_ended],
        "gaps": [] if position.over else _gaps(position, stock),
        "box": [{"tile": tile.text, "left": count} for tile, count in stock.left.items()],
        "left": stock.left.total(),
        "certain": stock.certain,
        "advice": HUT_ADVICE if has_small_river(position, own) else "",
        "notes": list(_notes(stock)),
        "warnings": list(_warnings(position, stock)),
        "trouble": trouble,
    }


def table_view(board: Board, meeples: Sequence[Meeple]) -> Json:
    """Any tiles and meeples, legal or not."""
    return {
        "tiles": [{"at": list(at), "tile": tile.text} for at, tile in board.items()],
        "meeples": [_meeple(board, meeple) for meeple in meeples],
    }


def award_view(board: Board, award: Award) -> Json:
    return {
        "kind": award.feature.kind,
        "points": award.points,
        "players": list(award.players),
        "sentence": award.sentence,
        "parts": [_spot(board, spot) for spot in sorted(award.feature.spots)],
        "helpers": [list(cell) for cell in sorted(award.helpers)],
        "meeples": [_meeple(board, meeple) for meeple in award.meeples],
    }


def _spot(board: Board, spot: Spot) -> Json:
    at, index = spot
    return {"at": list(at), "on": write_part(board[at].parts[index])}


def _meeple(board: Board, meeple: Meeple) -> Json:
    return {**_spot(board, meeple.spot), "player": meeple.player, "abbot": meeple.abbot, "large": meeple.large}


def _gaps(position: Position, stock: Stock) -> list[Json]:
    """Each place for the next tile, with how many of the tiles left could lie there."""
    if not position.board:
        return [{"at": [0, 0], "fit": None}]
    drawable = {tile: count for tile, count in (+stock.left).items() if not order_foul(position, tile)}

    @cache
    def matching(needs: Needs) -> int:
        return sum(n for tile, n in drawable.items() if any(fits(t, needs) for t in tile.rotations))

    def fit(at: Cell, needs: Needs) -> int:
        if position.river.mouths:  # the river's course depends on more than the sides
            return sum(n for tile, n in drawable.items() if not all(tile_foul(position, t, at) for t in tile.rotations))
        return matching(needs)

    gaps = ((at, needs) for at, needs in position.board.gaps.items() if not position.river.flowing or RIVER in needs)
    return [{"at": list(at), "fit": fit(at, needs)} for at, needs in gaps]


def _warnings(position: Position, stock: Stock) -> Iterator[str]:
    """What is on the table with rules that the score leaves out."""
    laid, setup = list(stock.surplus.elements()), position.setup
    for name in sorted({name for tile in laid if (name := expansion_of(tile)) and not setup.has(name)}):
        yield tr(
            "A tile is from {expansion}, which is not switched on, so the score leaves its rules out.",
            expansion=EXPANSIONS[name],
        )
    known = known_designs().union(tile.plain.design for each in stock.sets for tile in each.tiles)
    if unknown := sum(tile.plain.design not in known and not tile.has(HUT) for tile in laid):
        yield trn(
            "{n} tile of an unknown expansion: the score leaves out any rules of its own.",
            "{n} tiles of an unknown expansion: the score leaves out any rules of its own.",
            unknown,
        )
    if setup.unknown_figures:
        yield tr("Figures of an unknown expansion are in play: the score leaves their rules out.")


def _notes(stock: Stock) -> Iterator[str]:
    if stock.surplus:
        yield trn(
            "{n} tile played beyond what the box should hold. That is no foul.",
            "{n} tiles played beyond what the box should hold. That is no foul.",
            stock.surplus.total(),
        )
    for tile_set in stock.sets:
        if tile_set.unconfirmed:
            yield tr("{set}, unconfirmed: {doubt}", set=quoted(tile_set.title), doubt=quoted(tile_set.unconfirmed))


def unaided(shown: Json, question: Json | None) -> Json:
    """A serious game withholds projected scores, fields and the tiles left."""
    match question:
        case None:
            return _unaided_view(shown)
        case {"ask": "fits"}:  # Their order would give away which tiles have run out.
            return shown | {"tiles": sorted((each | {"left": None} for each in shown["tiles"]), key=str)}
        case {"ask": "places" | "final-scoring"}:
            raise Illegal("serious", tr("This is a serious game: there are no aids until it is over."))
    return shown


def _unaided_view(view: Json) -> Json:
    """`left` is still 0 after the last tile, so that the page can offer the final scoring."""
    return view | {
        "players": {colour: each | {"if_ended": None} for colour, each in view["players"].items()},
        "if_ended": None,
        "gaps": [gap if gap["fit"] is None else {"at": gap["at"]} for gap in view["gaps"]],
        "box": None,
        "left": None if view["left"] else 0,
    }
