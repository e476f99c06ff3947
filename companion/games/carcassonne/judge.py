"""Sets what the camera saw against the game: tiles taken back, tiles laid, meeples, and the end."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from companion.games.carcassonne.judging import whole_table
from companion.games.carcassonne.judging.draft import Draft
from companion.games.carcassonne.judging.laying import lay_tile
from companion.games.carcassonne.judging.meeples import Outcome, follow_meeples
from companion.games.carcassonne.judging.memory import Memory
from companion.games.carcassonne.likely import opens_a_game
from companion.games.carcassonne.moves import AcceptTable
from companion.games.carcassonne.position import Position
from companion.games.carcassonne.reading import QUICK_TURNS, Reading
from companion.games.carcassonne.sides import Cell, cell_name
from companion.referee.log import Close, Open, TakeBack
from companion.referee.match import Match
from companion.referee.plain import Illegal, Mark
from companion.referee.verdict import Ruling, Verdict

NEW_GAME = {"players": [], "open_seats": True}
ANOTHER_TILE = 8.0
"""What a recorded tile must cost before the picture is believed over the record."""
SEVERITY = ("foul", "question", "reminder")


class Judge:
    def __init__(self) -> None:
        self._memory = Memory()

    def rule(self, match: Match[Position] | None, reading: Reading, waited: float) -> Ruling:
        if match is None:
            # The house rules join the header only as it is opened, so the tiles are judged at the next call.
            return Ruling((Open(NEW_GAME),) if _has_begun(reading) else ())
        draft = Draft(reading, match)
        self._memory.prune(draft)
        if match.position.board and not reading.shows(match.position.board):
            return self._another_board(draft, waited)
        if match.over:
            return self._after_the_end(draft, waited)
        return self._follow(_second_looks(_taken_back(draft)), waited)

    def _another_board(self, draft: Draft, waited: float) -> Ruling:
        """The tiles on the table are not the game's."""
        match, tiles = draft.match, draft.reading.tiles
        if len(match.position.board) == 1 and not match.over:
            return self._follow(draft.take_back(), waited)
        fresh = 0 < len(tiles) <= 2 and any(opens_a_game(seen.likeliest) for seen in tiles.values())
        if not fresh:
            return Ruling() if match.over else whole_table.cleared(draft, waited)
        if waited < whole_table.GONE and not draft.reading.snapshot:
            return Ruling()
        if match.over:
            return Ruling((Open(NEW_GAME),))
        return Ruling((Close("ended" if whole_table.is_nearly_over(match.position) else "abandoned"),))

    def _after_the_end(self, draft: Draft, waited: float) -> Ruling:
        """A game is over too soon if a tile that the count did not know of is laid, or the last meeple comes late."""
        match, board = draft.match, draft.position.board
        if match.closed != "ended" or any(cell not in draft.reading.tiles for cell in board):
            return Ruling()
        reopened = draft.then(TakeBack())
        if any(cell not in board for cell in draft.reading.tiles):
            ruling = self._follow(reopened, waited)
            return ruling if any(call.event == "move" for call in ruling.calls) else Ruling()
        outcome = follow_meeples(reopened, waited, self._memory)
        if outcome.missing or not any(call.event == "meeple" for call in outcome.draft.calls):
            return Ruling()
        return outcome.draft.then(Close("ended")).ruling()

    def _follow(self, draft: Draft, waited: float) -> Ruling:
        board = draft.position.board
        new = [cell for cell in draft.reading.tiles if cell not in board]
        if not board and not _has_begun(draft.reading):
            return draft.ruling()
        if len(new) > QUICK_TURNS:
            return draft.ruling(whole_table.unseen_turns(draft, new) if board else whole_table.under_way(draft))
        outcome = min((self._story(draft, order, waited) for order in permutations(new)), key=_implausibility)
        draft = outcome.draft
        self._memory.dispute_tiles([cell for cell in new if cell not in draft.position.board])
        for seen in outcome.disputed:
            self._memory.dispute_meeple(draft, seen)
        objections = [*outcome.objections, *_tampered(draft)]
        gravest = min(objections, key=lambda verdict: SEVERITY.index(verdict.kind), default=None)
        settled = gravest is None or gravest.kind == "reminder"
        return (settled and whole_table.ending(draft, waited, outcome.missing)) or draft.ruling(gravest)

    def _story(self, draft: Draft, order: tuple[Cell, ...], waited: float) -> Outcome:
        """The new tiles laid in this order, as far as they can be, and then the meeples."""
        for cell in order:
            laid = lay_tile(draft, cell, insist=self._memory.played_past_tile(cell, order))
            if isinstance(laid, Verdict):
                return Outcome(draft, (laid,))
            draft = laid
        return follow_meeples(draft, waited, self._memory)


def _has_begun(reading: Reading) -> bool:
    """Any other tile that lies alone may only have been drawn or dropped."""
    return len(reading.tiles) > 1 or any(opens_a_game(seen.likeliest) for seen in reading.tiles.values())


def _implausibility(outcome: Outcome) -> tuple[int, ...]:
    """Of several orders for quick turns, the best lays most tiles, breaks no rule and keeps to the order of play."""
    turns, position = outcome.draft.match.turns, outcome.draft.position
    return (
        -len(position.board),
        sum("stands" in turn.entry for turn in turns[-QUICK_TURNS:]),
        sum(verdict.reason == "detached" for verdict in outcome.objections),
        len(outcome.objections),
        len(turns),
        -len(position.seating.seen),
        -position.seating.lap,
    )


def _differs(draft: Draft, cell: Cell) -> bool:
    """Whether a tile of the game has gone, or has been turned or exchanged for one with other sides."""
    seen, tile = draft.reading.tiles.get(cell), draft.position.board[cell]
    if seen is None:
        return cell not in draft.reading.unseen
    if seen.looks_like(tile) or seen.cost(tile) < ANOTHER_TILE:
        return False
    laid = draft.lay_at(cell)
    return bool(laid and not draft.is_vouched_for(laid[0]))


def _taken_back(draft: Draft) -> Draft:
    """Undoes the latest turns for as long as their tiles are no longer there."""
    while draft.position.last is not None and _differs(draft, cell := draft.position.last):
        if not draft.lay_at(cell):
            break
        while draft.position.board.at(cell) and not isinstance(draft.move(len(draft.match.turns)), AcceptTable):
            draft = draft.take_back()
        if draft.position.board.at(cell):
            break
    return draft


def _second_looks(draft: Draft) -> Draft:
    """A shield, a hut or a road's end that a meeple hid when the tile was laid shows once the meeple has gone."""
    for cell, tile in list(draft.position.board.items()):
        seen = draft.reading.tiles.get(cell)
        if seen and seen.likeliest != tile and seen.cost(tile) >= ANOTHER_TILE:
            laid = draft.lay_at(cell)
            covered = any(meeple.beyond(cell) < 0.15 for meeple in draft.reading.meeples)
            if laid and (seen.looks_like(tile) or laid[1].meeple) and not (covered or draft.is_vouched_for(laid[0])):
                with suppress(Illegal):
                    draft = draft.amend(laid[0], replace(laid[1], tile=seen.likeliest))
    return draft


def _tampered(draft: Draft) -> list[Verdict]:
    """Earlier tiles that are not as they were laid. The game goes on meanwhile."""
    cells = [cell for cell in draft.position.board if _differs(draft, cell)]
    if not cells:
        return []
    text = "A tile from an earlier turn has been moved." if len(cells) == 1 else "Some earlier tiles have been moved."
    marks = tuple(Mark(cell_name(cell), "put-back") for cell in cells)
    mend = "Put the board back as the page shows it."
    return [Verdict("reminder", text, mend, None, "tile-moved", marks, (whole_table.accept_table(draft),))]
