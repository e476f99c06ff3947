"""A move in words, for the page and for speech."""

from collections.abc import Iterable

from companion.games.carcassonne.rules.box import HUT_ADVICE, too_many_huts
from companion.games.carcassonne.rules.moves import Discard, LateMeeple, LateRecall, Lay, Move
from companion.games.carcassonne.rules.part import CITY, FIELD, GARDEN, HUT, KINDS, MONASTERY, RIVER, ROAD
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Award
from companion.games.carcassonne.rules.sides import cell_name
from companion.referee.plain import Mark, who
from companion.referee.rules import Account, Points
from companion.referee.words import Text, joined, listed, tr, trn

_FIGURES = {
    # Translators: what a player puts down, and where. It is the object of a sentence.
    CITY: (tr("a knight in the city"), tr("a large knight in the city")),
    ROAD: (tr("a highwayman on the road"), tr("a large highwayman on the road")),
    RIVER: (tr("a fisherman on the river"), tr("a large fisherman on the river")),
    FIELD: (tr("a farmer in the field"), tr("a large farmer in the field")),
    MONASTERY: (tr("a monk in the monastery"), tr("a large monk in the monastery")),
    GARDEN: (tr("a meeple in the garden"), tr("a large meeple in the garden")),
    HUT: (tr("a poissonnier in the hut"), tr("a large poissonnier in the hut")),
}
_ABBOTS = {MONASTERY: tr("the abbot in the monastery"), GARDEN: tr("the abbot in the garden")}
_HEADINGS = {
    CITY: tr("Cities"),
    ROAD: tr("Roads"),
    RIVER: tr("Rivers"),
    FIELD: tr("Fields"),
    MONASTERY: tr("Monasteries"),
    GARDEN: tr("Gardens"),
    HUT: tr("Fish huts"),
}


def account(before: Position, move: Move, after: Position) -> Account:
    player, text = _deed(before, move)
    sentences = [text, *map(award_words, after.awards)]
    if too_many_huts(after) and not too_many_huts(before):
        sentences.append(HUT_ADVICE)
    if after.river.cut_short and not before.river.cut_short:
        sentences.append(tr("The river ends here; go on with the land tiles."))
    marks = [Mark(cell_name(move.at), "to")] if isinstance(move, Lay | LateMeeple) else []
    for award in after.awards:
        marks += [Mark(cell_name(cell), "scored") for cell in sorted(award.feature.cells)]
        marks += [Mark(cell_name(meeple.at), "take") for meeple in award.meeples]
    return Account(player, joined(*sentences), tuple(dict.fromkeys(marks)))


def points_of(awards: Iterable[Award]) -> list[Points]:
    return [
        Points(player, award.points, award_words(award), _HEADINGS[award.feature.kind])
        for award in awards
        for player in award.players
    ]


def figure_words(place: str, abbot: bool, large: bool) -> Text:
    """Who stands where: "a knight in the city"."""
    kind = place.partition(":")[0]
    if abbot:  # Elsewhere only by a foul that was let stand.
        return _ABBOTS.get(kind) or tr("the abbot in the {feature}", feature=KINDS[kind])
    return _FIGURES[kind][large]


def so_many_points(points: int) -> Text:
    return trn("{n} point", "{n} points", points)


def award_words(award: Award) -> Text:
    """An award with its winners, as in "City: 2 for each of 3 tiles: 6 for Red"."""
    players = listed(map(who, award.players))
    return trn(
        "{award} for {players}.",
        "{award} each for {players}.",
        len(award.players),
        award=award.sentence,
        players=players,
    )


def _deed(before: Position, move: Move) -> tuple[str | None, Text]:
    match move:
        case Lay() if not before.board:
            return None, tr("The start tile is down.")
        case Lay():
            player = move.player or before.turn
            if player is None:
                return None, tr("A tile is laid.")
            if move.meeple:
                figure = figure_words(move.meeple, move.abbot, move.large)
                return player, tr("{player} lays a tile, with {figure}.", player=who(player), figure=figure)
            if move.recall:
                return player, tr("{player} lays a tile and recalls the abbot.", player=who(player))
            return player, tr("{player} lays a tile.", player=who(player))
        case Discard():
            return before.turn, tr("A tile fits nowhere and is put aside. Draw again.")
        case LateMeeple():
            figure = figure_words(move.meeple, move.abbot, move.large)
            return move.player, tr("{player} adds {figure}.", player=who(move.player), figure=figure)
        case LateRecall():
            return move.player, tr("{player} recalls the abbot.", player=who(move.player))
        case _:
            return None, tr("The table was accepted as it stood.")
