"""Writes a fish table down as it is, when it is joined or no story leads to it."""

from collections import Counter
from contextlib import suppress

from companion.games.fish.judging.appearance import Ice, mask_of
from companion.games.fish.judging.open_points import count_point
from companion.games.fish.record import write_cells
from companion.games.fish.rules.board import BOX, cells
from companion.games.fish.rules.position import PENGUINS, Position
from companion.referee.log import Edit, Play
from companion.referee.match import Match
from companion.referee.open_points import revised
from companion.referee.plain import BadInput, Illegal, Json
from companion.referee.stories import taken_back


def as_it_stands(match: Match[Position], ice: Ice) -> list[Match[Position]]:
    laid_unseen = not match.turns
    if match.turns and match.position.placing:  # not even the seats are sure, so it is joined afresh
        match = taken_back(match, len(match.turns)).apply(Edit({"players": [], "joined": True, "carried": None}))
    position = match.position
    colours = {cell: ice.labels[cell].penguin for cell in cells(ice.penguins & ~position.stood)}
    players = list(position.players) or [colour for colour, _ in Counter(colours.values()).most_common(max(PENGUINS))]
    table, keys = _table(position, ice, players, colours), dict[str, object](players=players)
    if not match.turns:
        # A box may lack one tile.
        if table["lost"] or position.board.tiles.bit_count() < sum(BOX.values()) - 1:
            table["moving"] = True
        elif len(colours) < len(players) * PENGUINS.get(len(players), 0):
            keys["carried"] = {}  # nobody has any fish yet
    if laid_unseen and ("moving" in table or not position.switches.place_on_one_fish):
        match = revised(match, [count_point(match, cell, player) for cell, player in colours.items()])
    first = position.seat + sum(bool(own & ice.changes(position).left) for own in position.penguins)
    games: dict[str | None, Match[Position]] = {}
    for seat in range(first, first + len(players)) if len(players) in PENGUINS else ():
        with suppress(Illegal, BadInput):
            game = match.apply(Edit(keys), Play({"table": {**table, "turn": players[seat % len(players)]}}))
            games.setdefault(game.position.turn, game)
    return list(games.values())


def _table(position: Position, ice: Ice, players: list[str], colours: dict[int, str]) -> Json:
    """A tile that has gone belongs to whoever last stood on it."""
    changes, board = ice.changes(position), position.board
    gone = board.tiles & ~(ice.tiles | ice.penguins | ice.hidden & position.ice) | position.stood
    # One won tile on the board was forgotten there; several have been put back.
    forgotten = changes.forgotten if changes.forgotten.bit_count() == 1 else 0
    before = dict(zip(position.players, zip(position.penguins, position.won, strict=True), strict=True))
    penguins, won = {}, {}
    for player in players:
        own, pile = before.get(player, (0, 0))
        lifted_or_hidden = own & (gone & ~changes.left | ice.hidden | ice.unshown)
        penguins[player] = mask_of(cell for cell, colour in colours.items() if colour == player) | lifted_or_hidden
        won[player] = (pile | own & changes.left) & (gone | forgotten)
    return {
        "penguins": {player: write_cells(board, mask) for player, mask in penguins.items()},
        "won": {player: write_cells(board, mask) for player, mask in won.items()},
        "lost": write_cells(board, gone & ~sum(won.values()) & ~sum(penguins.values())),
    }
