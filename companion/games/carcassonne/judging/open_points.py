"""Carcassonne's open points as they are put to the players, with the game that each answer makes."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.games.carcassonne.judging.appearance import may_be_next
from companion.games.carcassonne.judging.details import Detail
from companion.games.carcassonne.judging.likely import kind_of
from companion.games.carcassonne.judging.reading import CONFIRMED
from companion.games.carcassonne.judging.turns import (
    Game,
    Laid,
    entry_of,
    followed_by,
    has_a_tile_to_lay,
    is_tile_vouched_for,
    is_vouched_for,
    played,
    points_left_lying,
    rewritten,
    turn_of,
    uncorrected_turn_of,
    with_notes,
)
from companion.games.carcassonne.judging.wording import in_words, part_in_words
from companion.games.carcassonne.record import read_tile
from companion.games.carcassonne.rules.box import box, listed_under
from companion.games.carcassonne.rules.moves import LateMeeple, Lay
from companion.games.carcassonne.rules.part import KINDS
from companion.games.carcassonne.rules.setup import INNS_CATHEDRALS
from companion.games.carcassonne.rules.sides import Cell, cell_name
from companion.referee.log import Play
from companion.referee.open_points import MOST_CELLS, Answer, OpenPoint, Question, listed_points, plain_question
from companion.referee.plain import BadInput, Illegal, who
from companion.referee.words import capitalised, tr, trn

_DETAILS = {
    "pigsty": {True: tr("Pigs"), False: tr("No pigs")},
    "size": {True: tr("The large one"), False: tr("An ordinary one")},
}


def cell_of(point: OpenPoint) -> Cell | None:
    found = re.fullmatch(r"(-?[0-9]+),(-?[0-9]+)", point.cells[0]) if point.cells else None
    return (int(found[1]), int(found[2])) if found else None


def surplus_tiles(match: Game) -> list[Cell]:
    """The tiles of each design that was laid more often than the box holds it, unless the players vouch for one."""
    position = match.position
    kinds = {kind_of(tile) for tile in box(position).surplus if not tile.river}  # Fan rivers are in no list.
    if kinds and position.setup.inns_cathedrals:
        kinds -= {*map(kind_of, listed_under(INNS_CATHEDRALS))} - {*map(kind_of, box(position).left)}
    alike = {cell: kind for cell, tile in position.board.items() if kinds and (kind := kind_of(tile)) in kinds}
    vouched = {kind for cell, kind in alike.items() if is_tile_vouched_for(match, cell)}
    return [cell for cell, kind in alike.items() if kind not in vouched]


def question(match: Game, point: OpenPoint) -> Question | None:
    unclosed = replace(match, closed=None) if match.closed else match
    if point.kind == "tiles-left":
        n = box(unclosed.position).left.total()
        reason = trn("I have not seen {n} of the box's tiles.", "I have not seen {n} of the box's tiles.", n)
        reason = reason if n else tr("I cannot tell whether I have seen every tile.")
        return plain_question(match, point, reason) if match.over and has_a_tile_to_lay(unclosed.position) else None
    if point.kind == "extra-tile":
        cells = tuple(map(cell_name, surplus_tiles(unclosed)[:MOST_CELLS]))
        reason = tr("The box does not hold so many of this tile. I have misread one, or it is from an expansion.")
        return plain_question(match, point.model_copy(update={"cells": cells}), reason) if cells else None
    if point.kind not in _ASKING:
        return plain_question(match, point)
    cell = cell_of(point)
    if not cell or cell not in unclosed.position.board or not (asked := _ASKING[point.kind](unclosed, point, cell)):
        return None
    return replace(
        asked.with_games(lambda game: replace(game, closed=match.closed)), timely=point.turn == len(match.turns)
    )


def _tile(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    if not (laid := turn_of(match, cell)) or is_vouched_for(laid.turn):
        return None
    lay, answers = laid.lay, []
    for text, _, meeple in (option.partition("|") for option in (f"{lay.tile}|", *point.options)):
        with suppress(Illegal, BadInput):
            tile = read_tile(text)
            game = _rewritten(match, laid, replace(lay, tile=tile, meeple=lay.meeple and (meeple or lay.meeple)))
            game = with_notes(game, laid.number, {CONFIRMED: True})  # The camera learns it, and does not overrule it.
            answers.append(Answer(tile.text, capitalised(in_words(tile)), game))
    return Question(point, tr("I could not make out this tile. Which is it?"), tuple(answers))


def _tile_moved(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    if is_tile_vouched_for(match, cell):
        return None
    return plain_question(match, point, tr("This tile is not as I have it in the game."))


def _unknown_tile(match: Game, point: OpenPoint, cell: Cell) -> Question:
    return plain_question(
        match, point, tr("I do not know this tile, and the score will leave out any rules of its own.")
    )


def _place(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    if not (laid := _turn_with_meeple(match, cell)):
        return None
    lay, answers = laid.lay, []
    for place in dict.fromkeys((str(lay.meeple), *point.options)):
        with suppress(Illegal, BadInput):
            game = _rewritten(match, laid, replace(lay, meeple=place))
            part = lay.tile.parts[lay.tile.find(place) or 0]
            answers.append(Answer(place, capitalised(part_in_words(part)), game))
    return Question(point, tr("Where on this tile is {player}'s meeple?", player=_whose(point)), tuple(answers))


def _stray(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    if not (point.player and point.options):
        return None
    answers = [Answer("no", tr("It does not count"), match)]
    late = LateMeeple(point.player, cell, point.options[0], stands=True)
    with suppress(Illegal, BadInput):  # It has been there since it was first seen, and shares in what was scored since.
        head = played(match.up_to(point.turn), late)
        answers.append(Answer("stand", tr("Let it stand"), _followed_by(head, match, point.turn)))
    stranger = replace(match, header={**match.header, "unknown_figures": True})
    answers.append(Answer("unknown-figure", tr("It is another expansion's figure"), stranger))
    text = tr("{player} has a meeple on the board that I am not counting.", player=_whose(point))
    return Question(point, text, tuple(answers), unknown=len(answers) < 3)


def _faint(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    laid = uncorrected_turn_of(match, cell)
    if not (laid and point.options):
        return None
    lay, answers = laid.lay, []
    with_one = lay if lay.meeple else replace(lay, meeple=point.options[0], player=point.player)
    without = replace(lay, meeple=None, abbot=False, large=False)
    for name, label, other in (("yes", tr("Yes"), with_one), ("no", tr("No"), without)):
        with suppress(Illegal, BadInput):
            answers.append(Answer(name, label, _rewritten(match, laid, other)))
    return Question(point, tr("Did {player} put a meeple on this tile?", player=_whose(point)), tuple(answers))


def _missing(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    text = tr("{player}'s meeple has gone from here, and I am still counting it.", player=_whose(point))
    if not (laid := _turn_with_meeple(match, cell)):
        standing = any(meeple.at == cell for meeple in match.position.meeples)
        return plain_question(match, point, text) if standing else None
    answers = [Answer("counts", tr("It counts"), match)]
    with suppress(Illegal, BadInput):
        bare = replace(laid.lay, meeple=None, abbot=False, large=False)
        answers.append(Answer("no", tr("It does not count"), _rewritten(match, laid, bare)))
    # It may have been taken for finished, and be worth more than the game has it at.
    return Question(point, text, tuple(answers), unknown=True)


def _whose_meeple(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    laid = _turn_with_meeple(match, cell)
    if not laid or may_be_next(laid.before.seating, laid.lay.player or ""):
        return None
    answers = []
    for player in match.position.players:
        with suppress(Illegal, BadInput):
            game = _rewritten(match, laid, replace(laid.lay, player=player))
            answers.append(Answer(player, tr("It is {player}'s", player=who(player)), game))
    text = tr("This meeple came out of turn, so I may have missed a tile or mistaken a colour. Whose is it?")
    return Question(point, text, tuple(answers), unknown=True)


def _free_points(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    """`unwatched` is the same offer, where a meeple may have come and gone unseen."""
    unwatched = any(each.kind == "unwatched" and each.cells == point.cells for each in listed_points(match))
    laid, free = turn_of(match, cell), points_left_lying(match, cell)
    if not (laid and free) or unwatched != (point.kind == "unwatched"):
        return None
    turn, score = laid.before.turn, match.rules.in_words(free.points)
    if any(entry_of(each).get("points") == free.points for each in match.turns[laid.number : laid.number + 2]):
        return None  # The players have entered them under Fix.
    answers = []
    for player in [turn] if turn and not unwatched else match.position.players:
        given = match.apply(Play({"points": free.points, "player": player, "reason": free.feature.kind}))
        answers.append(Answer(player, tr("Give {player} {score}", player=who(player), score=score), given))
    text = tr("This tile finished a free {feature}. Did its player take the points?", feature=KINDS[free.feature.kind])
    if not answers:  # Nobody has put down a meeple yet, so there are no colours.
        return plain_question(match, point, text) if unwatched else None
    answers.append(Answer("no", tr("No points"), match))
    return Question(point, text, tuple(answers), offer=0 if unwatched else free.points)


def _detail(match: Game, point: OpenPoint, cell: Cell) -> Question | None:
    if not (detail := Detail.of(match, "size" if point.kind == "size" else "pigsty", cell)) or not detail.other:
        return None
    text = tr("Is there a pigsty on this tile? Pigs feed the hut at its corner; cows and donkeys do not.")
    if detail.kind == "size":
        text = tr("Is this {player}'s large meeple? A majority depends on it.", player=_whose(point))
    answers = (
        Answer("yes" if there else "no", _DETAILS[detail.kind][there], detail.answered(there))
        for there in (detail.recorded, not detail.recorded)
    )
    return Question(point, text, tuple(answers))


def _whose(point: OpenPoint) -> str:
    return who(point.player or "")


def _turn_with_meeple(match: Game, cell: Cell) -> Laid | None:
    laid = uncorrected_turn_of(match, cell)
    return laid if laid and laid.lay.meeple else None


def _rewritten(match: Game, laid: Laid, lay: Lay) -> Game:
    """What was played on the table stands, even where an answer makes a foul of it."""
    if lay == laid.lay:
        return match
    number, head = laid.number, match.up_to(laid.number)
    try:
        head = rewritten(head, number, lay)
    except Illegal:
        head = rewritten(head, number, replace(lay, stands=True))
    return _followed_by(head, match, number)


def _followed_by(head: Game, match: Game, number: int) -> Game:
    for turn in match.turns[number:]:
        try:
            head = followed_by(head, (turn,))
        except Illegal:
            head = followed_by(head, (replace(turn, entry=entry_of(turn) | {"stands": True}),))
    return head


_ASKING: dict[str, Callable[[Game, OpenPoint, Cell], Question | None]] = {
    "unclear-tile": _tile,
    "tile-moved": _tile_moved,
    "unknown-tile": _unknown_tile,
    "place": _place,
    "stray-figure": _stray,
    "faint-figure": _faint,
    "missing-figure": _missing,
    "whose-figure": _whose_meeple,
    "free-points": _free_points,
    "unwatched": _free_points,
    "tile-mark": _detail,
    "size": _detail,
}
