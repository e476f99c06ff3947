"""The reminders and questions that are Carcassonne's own."""

from collections.abc import Sequence

from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.rules.moves import Lay
from companion.games.carcassonne.rules.part import CITY, FIELD, HERD, KINDS, ROAD, Part
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import SIDE_NAMES, Cell, cell_name
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.match import Match
from companion.referee.open_points import Question
from companion.referee.plain import Illegal, Json, Mark, Role, who
from companion.referee.verdict import Choice, Verdict
from companion.referee.words import Text, capitalised, joined, listed, tr, trn

_MENDS = {
    "mismatch": tr("Turn it, or lay it somewhere else."),
    "detached": tr("Push it against the side of another tile."),
    "u-turn": tr("Turn it so that the river bends the other way."),
    "river-broken": tr("Lay it at the open end of the river."),
}


def tile_foul(match: Match[Position], reading: Reading, lay: Lay, foul: Illegal) -> Verdict:
    mend, detail = _MENDS.get(foul.reason, tr("Take the tile back.")), _teach_detail(reading, lay.at, lay.tile)
    return Verdict("foul", foul.sentence, mend, match.position.turn, foul.reason, foul.marks, detail=detail)


def is_it(match: Match[Position], reading: Reading, cell: Cell, tiles: Sequence[Tile], doubt: Text) -> Verdict:
    text = joined(doubt, tr("I see: {tile}. Is that right?", tile=in_words(tiles[0])))
    return _tile_question(match, reading, cell, tiles, "unknown-tile", text)


def which(match: Match[Position], reading: Reading, cell: Cell, tiles: Sequence[Tile]) -> Verdict:
    return _tile_question(
        match, reading, cell, tiles, "unclear-tile", tr("I cannot make out the new tile. Which is it?")
    )


def tiles_moved(cells: Sequence[Cell], accept: tuple[Choice, ...]) -> Verdict:
    text = (
        tr("A tile from an earlier turn has been moved.")
        if len(cells) == 1
        else tr("Some earlier tiles have been moved.")
    )
    mend = tr("Put the board back as the page shows it.")
    return Verdict("reminder", text, mend, None, "tile-moved", marks(cells, "put-back"), accept)


def not_counted(asked: Question) -> Verdict:
    point, mend = asked.point, tr("Take it back, or let it stand.")
    return Verdict(
        "reminder", asked.text, mend, point.player, "stray-meeple", (Mark(point.cells[0], "take"),), asked.choices
    )


def put_back(position: Position, missing: Sequence[Meeple]) -> Verdict:
    meeple = missing[0]
    kind = position.board[meeple.at].parts[meeple.part].kind
    text = tr(
        "{player}'s meeple has gone from a {feature} that is not finished.",
        player=who(meeple.player),
        feature=KINDS[kind],
    )
    where = marks([each.at for each in missing], "put-back")
    return Verdict("reminder", text, tr("Put it back; I am still counting it."), meeple.player, "meeple-missing", where)


def take_home(lingering: Sequence[Meeple]) -> Verdict:
    players = list(dict.fromkeys(meeple.player for meeple in lingering))
    text = trn(
        "{players} can take back a meeple that has been scored.",
        "{players} can take back meeples that have been scored.",
        len(lingering),
        players=listed(map(who, players)),
    )
    where = marks([meeple.at for meeple in lingering], "take")
    return Verdict("reminder", text, tr("The points are counted already."), players[0], "take-meeple-back", where)


def in_words(tile: Tile) -> Text:
    """A tile as one would say it: "city to the north, road to the east and west"."""
    words = [part_in_words(part) for part in tile.plain.parts if part.kind != FIELD]
    if [part.kind for part in tile.plain.parts] == [CITY, FIELD, FIELD] and len(tile.parts[0].edges) == 1:
        words.append(tr("its tip parting two fields"))
    return joined(*words, tr("pig herd") if tile.has(HERD) else "", between=", ") or tr("grass")


def part_in_words(part: Part) -> Text:
    feature = KINDS[part.kind]
    # Translators: what a city or a road has, after "with".
    things = [tr("a shield")] if part.shields else []
    if part.star:
        things.append(tr("an inn") if part.kind == ROAD else tr("a cathedral"))
    if things:
        feature = tr("{feature} with {things}", feature=feature, things=listed(things))
    sides = listed(SIDE_NAMES[side] for side in dict.fromkeys(edge[0] for edge in part.edges))
    return tr("{feature} to the {sides}", feature=feature, sides=sides) if sides else feature


def marks(cells: Sequence[Cell], role: Role) -> tuple[Mark, ...]:
    return tuple(Mark(cell_name(cell), role) for cell in cells)


def _tile_question(
    match: Match[Position], reading: Reading, cell: Cell, tiles: Sequence[Tile], reason: str, text: Text
) -> Verdict:
    """Its choices have only their words as yet."""
    choices = tuple(Choice(tile.text, capitalised(in_words(tile))) for tile in tiles)
    mend = tr("Tap the right one, or teach me the tile. If you play on, I take the first.")
    detail = _teach_detail(reading, cell, tiles[0])
    return Verdict("question", text, mend, match.position.turn, reason, marks([cell], "differs"), choices, detail)


def _teach_detail(reading: Reading, cell: Cell, tile: Tile) -> Json:
    corners = [list(corner) for corner in reading.tiles[cell].corners]
    return {"teach": {"cell": list(cell), "tile": tile.text, "corners": corners}}
