"""Why a move is good, in one sentence."""

from companion.games.fish.coach.floe import best_haul
from companion.games.fish.coach.ice import Contest
from companion.games.fish.coach.player import Choice
from companion.games.fish.coach.territory import shares
from companion.games.fish.record import so_many_fish
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Move, Position
from companion.referee.plain import who
from companion.referee.words import Text, joined, listed, located, tr, trn

_MIN_FISH_TO_MENTION = 3


def reason(position: Position, choice: Choice) -> Text:
    """The most striking thing that is true of the move."""
    move, after = choice.move, position.force(choice.move, position.seat)
    if position.placing:
        why = _placing(after, move)
    elif len(position.moves()) == 1:
        why = tr("It is the only move")
    else:
        why = _cutting(position, after) or _trapping(position, move) or _quiet(position, after, move)
    return _with_result(why, position, choice.lead)


def _placing(after: Position, move: Move) -> Text:
    in_reach = [after.board.fish[cell] for cell in after.reach(move.end)]
    if not in_reach:
        return tr("It takes a tile with {fish}", fish=so_many_fish(after.board.fish[move.end]))
    return tr("It has {fish} in reach from there", fish=so_many_fish(sum(in_reach)))


def _cutting(position: Position, after: Position) -> Text | None:
    board, losses = position.board, {}
    for seat, penguins in enumerate(position.penguins):
        if seat != position.seat:
            before = board.floe(penguins, position.free) & after.free
            losses[who(position.players[seat])] = board.worth(before & ~board.floe(penguins, after.free))
    most = max(losses.values())
    losers = [player for player, fish in losses.items() if fish == most]
    why = tr("It cuts {players} off from {fish}", players=listed(losers), fish=so_many_fish(most))
    return why if most >= _MIN_FISH_TO_MENTION else None


def _trapping(position: Position, move: Move) -> Text | None:
    board = position.board
    for seat, penguins in enumerate(position.penguins):
        for cell in cells(penguins):
            if seat != position.seat and board.neighbours[cell] & position.free == 1 << move.end:
                player = who(position.players[seat])
                return located(
                    tr("It shuts in {player}'s penguin on {cell}", player=player, cell=board.names[cell]),
                    tr("It shuts in one of {player}'s penguins", player=player),
                )
    return None


def _quiet(position: Position, after: Position, move: Move) -> Text:
    assert move.start is not None
    board, seat = position.board, position.seat
    contest = Contest(position, seat)
    if not contest.ice.neighbours[contest.ice.tiles[move.start]] & contest.shared:
        haul = best_haul(after, after.penguins[seat] & 1 << move.end, steps=1000)
        fish = haul.fish + board.worth(after.won[seat] & (1 << move.start | 1 << move.end))
        return tr("It leads to {fish} on ice that nobody else can reach", fish=so_many_fish(fish))
    if (board.neighbours[move.start] & position.free).bit_count() == 1 and not after.is_stuck(move.end):
        return tr("It gets the penguin out before its last way is blocked")
    territory = round(shares(after)[seat])
    if (more := territory + board.fish[move.end] - round(shares(position)[seat])) >= _MIN_FISH_TO_MENTION:
        return trn(
            "It gets to {n} more fish before anybody else can", "It gets to {n} more fish before anybody else can", more
        )
    if board.fish[move.end] > 1 or not territory:
        return tr("It lands on {fish}", fish=so_many_fish(board.fish[move.end]))
    return tr("It keeps {fish} close at hand", fish=so_many_fish(territory))


def _with_result(why: Text, position: Position, lead: int | None) -> Text:
    if lead is None or (lead < 0 and len(position.players) > 2):  # several rivals seldom all turn on one player
        return joined(why, ".", between="")
    if lead > 0:
        return tr("{reason}, and makes sure of winning by {fish}.", reason=why, fish=so_many_fish(lead))
    if lead:
        return tr("{reason}, and keeps the gap down to {fish}.", reason=why, fish=so_many_fish(-lead))
    return tr("{reason}, and makes sure of finishing level on fish.", reason=why)
