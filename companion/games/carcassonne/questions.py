"""Answers the board on the phone, so that the page need know no rule."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from companion.games.carcassonne.record import At, read_setup, read_table, read_tile, write_move
from companion.games.carcassonne.rules import play as rules
from companion.games.carcassonne.rules.account import figure_words
from companion.games.carcassonne.rules.box import LATEST_INNS, box
from companion.games.carcassonne.rules.fouls import early_foul, tile_foul
from companion.games.carcassonne.rules.moves import LateMeeple, Lay
from companion.games.carcassonne.rules.notation import GRASS, write_part
from companion.games.carcassonne.rules.part import FIELD, JOINING, PIGSTY
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import final_awards, totals
from companion.games.carcassonne.rules.setup import Setup
from companion.games.carcassonne.rules.sides import SIDES, Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import TileSet, built_in
from companion.games.carcassonne.view import award_view, table_view
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import Colour, checked
from companion.referee.words import tr


class _Question(BaseModel):
    ask: Literal["tile", "sets", "final-scoring", "fits", "places", "turn", "late"]
    tile: str | None = None
    at: At = (0, 0)
    player: Colour | None = None


def answer(position: Position | None, question: Json, own: Mapping[str, TileSet]) -> Json:
    asked = checked(_Question, question, "the question")
    match asked.ask:
        case "tile":
            tile = read_tile(asked.tile)
            return {"tile": tile.text, "parts": [write_part(part) for part in tile.parts]}
        case "sets":
            return {"own": [_set_view(each) for each in own.values() if each]}
        case "final-scoring":
            return _final_scoring(question.get("table"), read_setup(question))
    if position is None:
        raise BadInput(tr("No game has begun yet."))
    match asked.ask:
        case "fits":
            return {"tiles": _fitting(position, asked.at, own), "simplest": _simplest(position, asked.at).text}
        case "places":
            return _places(position, read_tile(asked.tile))
        case "turn":
            return _turns(position, Lay(read_tile(asked.tile), asked.at, player=asked.player))
        case "late":
            return _late_meeples(position, asked.at, asked.player)


def _fitting(position: Position, at: Cell, own: Mapping[str, TileSet]) -> list[Json]:
    """The designs that may lie in a gap, with their rotations. `left` is None for one that no set in play lists."""
    left: dict[Tile, int | None] = dict(box(position, own).left)
    for tile in _unlisted(position):
        left.setdefault(tile, None)
    found = []
    for design, count in sorted(left.items(), key=lambda item: item[1] == 0):
        if ways := [tile.text for tile in design.rotations if not tile_foul(position, tile, at)]:
            found.append({"left": count, "ways": ways})
    return found


def _simplest(position: Position, at: Cell) -> Tile:
    """A tile that matches the gap and has nothing more, from which to describe one that is not offered."""
    needs = dict(zip(SIDES, position.board.needs(at), strict=True))
    sides = {kind: "".join(side for side in SIDES if needs[side] == kind) for kind in JOINING}
    return Tile.parse(" ".join([GRASS, *(f"{kind}:{edges}" for kind, edges in sides.items() if edges)]))


def _unlisted(position: Position) -> list[Tile]:
    """Tiles that may well turn up: those of other editions that would change the score, and Fishermen's."""
    setup, sets = position.setup, built_in()
    tiles: list[Tile] = []
    if setup.fishermen or (setup.river and not position.board):  # The source tells which River this is.
        tiles += [*sets["river-old"].tiles, *sets["river-2021"].tiles]
    if setup.fish_huts and not setup.edition:
        tiles += [tile for tile in sets["base-2014"].tiles if tile.has(PIGSTY)]
    if setup.inns_cathedrals and not setup.edition:
        tiles += [tile for tile in sets["inns-cathedrals"].tiles if tile.has(PIGSTY)]
    if setup.inns_cathedrals and setup.edition == "2021":
        tiles += sets[LATEST_INNS].tiles
    return tiles


def _places(position: Position, tile: Tile) -> Json:
    if too_early := early_foul(position, tile):
        raise too_early
    return {"places": [write_move(lay) for lay in rules.placements(position, tile)]}


def _turns(position: Position, lay: Lay) -> Json:
    """The ways to finish a turn. If the tile is a foul, that is named, and they let it stand."""
    foul = tile_foul(position, lay.tile, lay.at)
    player = lay.player or position.turn or ""
    turns = [
        _turn_view(lay.tile, turn, totals(rules.play(position, turn).awards)[player])
        for turn in rules.follow_ups(position, replace(lay, stands=foul is not None))
    ]
    return {"tile": lay.tile.text, "foul": foul and str(foul), "turns": turns}


def _late_meeples(position: Position, at: Cell, player: str | None) -> Json:
    tile = position.board.at(at)
    if tile is None or player is None:
        raise BadInput('A forgotten meeple needs its "player", and a laid tile "at" which it stands.')
    turns = [_turn_view(tile, late, 0) for late in rules.late_meeples(position, at, player)]
    return {"tile": tile.text, "foul": None, "turns": turns}


def _turn_view(tile: Tile, turn: Lay | LateMeeple, points: int) -> Json:
    shown = {"entry": write_move(turn), "points": points}
    if turn.meeple:
        part = next(part for part in tile.parts if part.name == turn.meeple)
        shown |= {"on": write_part(part), "words": figure_words(turn.meeple, turn.abbot, turn.large)}
    return shown


def _final_scoring(table: object, setup: Setup) -> Json:
    loose = read_table(table)
    awards = final_awards(loose.board, loose.meeples, setup)
    awards = [each for each in awards if setup.farmers or each.feature.kind != FIELD]
    points = totals(awards)
    return {
        **table_view(loose.board, loose.meeples),
        "awards": [award_view(loose.board, award) for award in awards],
        "scores": {meeple.player: points[meeple.player] for meeple in loose.meeples},
    }


def _set_view(tile_set: TileSet) -> Json:
    tiles = [{"tile": tile.text, "copies": copies} for tile, copies in tile_set.tiles.items()]
    return {"name": tile_set.name, "title": tile_set.title, "tiles": tiles}
