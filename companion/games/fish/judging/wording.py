"""The reminders and questions that are the fish game's own."""

from collections.abc import Sequence

from companion.games.fish.judging.appearance import Ice, mask_of
from companion.games.fish.record import so_many_fish, write_cells
from companion.games.fish.rules.board import BOX, Board, cells
from companion.games.fish.rules.position import Move, Position
from companion.referee.match import Match
from companion.referee.plain import Illegal, Mark, Role, who
from companion.referee.stories import Answers, Story
from companion.referee.verdict import Verdict
from companion.referee.words import Text, joined, listed, located, tr, trn

_MOST_NAMED = 6
"""Cells in one sentence."""


def ready(board: Board) -> Verdict:
    tiles, box = board.tiles.bit_count(), sum(BOX.values())
    seen = trn("I see {n} tile; the box has {box}.", "I see {n} tiles; the box has {box}.", tiles, box=box)
    text = joined(tr("The board is ready.") if tiles == box else seen, tr("The first penguin starts the game."))
    return Verdict("waiting", text, reason="ready")


def foul(position: Position, seat: int, move: Move, illegal: Illegal, took: int) -> Verdict:
    """`took` counts only where the wrong tile was taken."""
    names = position.board.names
    if move.start is None:
        mend = located(
            tr("Take the penguin off {cell} again.", cell=names[move.end]), tr("Take that penguin off again.")
        )
        if illegal.reason == "not-one-fish":
            mend = tr("Move it to a tile with one fish.")
    elif illegal.reason == "wrong-tile":
        mend = located(
            tr("Put the tile back on {wrong} and take the one on {right}.", wrong=names[took], right=names[move.start]),
            tr("Put it back in the green ring, and take the one in the orange ring."),
        )
    else:
        mend = located(
            tr("Put the penguin back on {cell}, with its tile under it.", cell=names[move.start]),
            tr("Put the penguin back in the green ring, with its tile under it."),
        )
    return Verdict("foul", illegal.sentence, mend, position.players[seat], illegal.reason, illegal.marks)


def tile_not_taken(position: Position, tiles: int, overdue: bool) -> Verdict:
    """`position` has the tiles as won already."""
    owners = [player for player, pile in zip(position.players, position.won, strict=True) if pile & tiles]
    players, where, n = listed(map(who, owners)), listed(write_cells(position.board, tiles)), len(owners)
    if overdue:
        text = located(
            trn(
                "{players}, take your tile from {cells}.",
                "{players}, take your tiles from {cells}.",
                n,
                players=players,
                cells=where,
            ),
            trn(
                "{players}, take the tile that your penguin left.",
                "{players}, take the tiles that your penguins left.",
                n,
                players=players,
            ),
        )
    else:
        text = located(
            trn(
                "Waiting for {players} to take the tile from {cells}.",
                "Waiting for {players} to take the tiles from {cells}.",
                n,
                players=players,
                cells=where,
            ),
            trn(
                "Waiting for {players} to take the tile.",
                "Waiting for {players} to take the tiles.",
                n,
                players=players,
            ),
        )
    marks = _marks(position.board, tiles, "take")
    return Verdict("reminder" if overdue else "waiting", text, "", owners[0], "take-tile", marks)


def who_took_what(games: Sequence[Match[Position]], disputed: int) -> tuple[Verdict, Answers[Position]]:
    """For quick moves that can be told in more than one way, with different scores."""
    board, answers = games[0].position.board, []
    for number, game in enumerate(games):
        takers = zip(game.position.players, game.position.won, strict=True)
        shares = [_took(board, player, pile & disputed) for player, pile in takers if pile & disputed]
        label = joined(*shares, between=", ") or tr("Nobody")
        answers.append((f"story-{number}", label, game))
    text = located(
        tr("That was quick. Who took {cells}?", cells=listed(write_cells(board, disputed))),
        tr("That was quick. Who took what?"),
    )
    return Verdict("question", text, reason="who-took", marks=_marks(board, disputed, "differs")), answers


def _took(board: Board, player: str, tiles: int) -> Text:
    fish = listed(so_many_fish(board.fish[cell]) for cell in cells(tiles))
    return located(
        tr("{player} took {cells}", player=who(player), cells=listed(write_cells(board, tiles))),
        tr("{player} took {fish}", player=who(player), fish=fish),
    )


def differences(story: Story[Position], ice: Ice) -> tuple[Text, tuple[Mark, ...]]:
    position, differing = story.match.position, mask_of(story.differences)
    board, standing = position.board, sum(position.penguins)
    missing, extra = differing & position.ice & ~ice.penguins, differing & ice.penguins
    findings = []
    if where := missing & standing:
        named = tr("a penguin is missing from {cells}", cells=_some(board, where))
        findings.append(located(named, trn("a penguin is missing", "{n} penguins are missing", where.bit_count())))
    if where := extra & ~standing:
        named = tr("there is an extra penguin on {cells}", cells=_some(board, where))
        findings.append(
            located(named, trn("there is an extra penguin", "there are {n} extra penguins", where.bit_count()))
        )
    if where := extra & standing:
        named = tr("the wrong penguin is on {cells}", cells=_some(board, where))
        findings.append(
            located(
                named, trn("a penguin has the wrong colour", "{n} penguins have the wrong colour", where.bit_count())
            )
        )
    if where := missing & ~standing:
        named = tr("a tile is missing from {cells}", cells=_some(board, where))
        findings.append(located(named, trn("a tile is missing", "{n} tiles are missing", where.bit_count())))
    return joined(*findings, between="; "), _marks(board, missing, "put-back") + _marks(board, extra, "differs")


def _some(board: Board, mask: int) -> str:
    names = write_cells(board, mask)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [tr("{number} more", number=len(names) - _MOST_NAMED + 1)]
    return listed(names)


def _marks(board: Board, mask: int, role: Role) -> tuple[Mark, ...]:
    return tuple(Mark(name, role) for name in write_cells(board, mask))
