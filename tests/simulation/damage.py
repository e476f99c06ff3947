"""Random games with one lasting fault each, put to the judge as readings. Nobody answers a question."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from companion.games.carcassonne.judging.likely import printed
from companion.games.carcassonne.judging.reading import Reading as Landscape
from companion.games.carcassonne.record import read_move
from companion.games.fish.judging.reading import GAP, TILE, Contents
from companion.games.fish.judging.reading import Reading as Ice
from companion.games.fish.record import FishRules, write_move
from companion.games.fish.rules.board import BOX, Board, cells
from companion.games.registry import make_game
from companion.referee.log import Close, Play
from companion.referee.match import Match
from companion.referee.referee import Referee
from companion.table.replay import guesses
from tests.games.carcassonne.games import RULES, random_record
from tests.games.carcassonne.watched import WatchedTable

FISH_FAULTS = (
    "hidden",
    "outside",
    "missed",
    "missed-unstirred",
    "colour",
    "phantom",
    "tile-gone",
    "tile-stays",
    "count",
)
CARCASSONNE_FAULTS = ("hidden", "outside", "tile", "shield", "faint-meeple", "colour", "place", "phantom")
COLOURS = ("red", "blue", "green", "yellow")
TURN_SECONDS = 7
SURE = 12.0


@dataclass
class Outcome:
    right: bool
    doubted: bool
    events: Counter
    folds: bool
    """Whether the calls add up to the referee's game. A table that was accepted as it stood has no calls."""
    match: Match


class Sitting:
    """Half of them go on with the best guess, as a replay does."""

    def __init__(self, game, seed, **house_rules):
        game = make_game(game, None)
        self.referee, self._guessing = Referee(game.rules, game.judge(), house_rules), seed % 2
        self.t, self.calls = 0.0, []

    def show(self, reading, seconds=TURN_SECONDS):
        for waited in (0, *range(seconds // 2, seconds, seconds // 2)):
            self.calls += self.referee.hear(None if waited else reading, self.t + waited)
            self.calls += guesses(self.referee) if self._guessing else []
        self.t += seconds

    def outcome(self, scores, written):
        referee = self.referee
        if not referee.match.over:
            referee.correct(Close("ended"))
        match = referee.match
        right = all(
            scores.get(each, 0) == match.position.scores.get(each, 0) for each in {*scores, *match.position.scores}
        )
        folds = any("table" in turn.entry for turn in match.turns) or fold(self.calls) == written(match)
        return Outcome(right, bool(referee.doubts), Counter(call.event for call in self.calls), folds, match)


def fold(calls):
    """The turns that stand, each with the meeple on its tile."""
    turns = []
    for call in calls:
        details = call.details
        if call.event in ("place", "move"):
            turns.append([details.get("cell") or details.get("from"), details.get("tile") or details["to"], None])
        elif call.event == "takeback":
            turns.pop()
        elif call.event == "amend":
            turn = next(turn for turn in turns if turn[0] == details["cell"])
            turn[1:] = details["tile"], None if details["bare"] else turn[2]
        elif call.event == "meeple":
            next(turn for turn in turns if turn[0] == details["cell"])[2] = details["player"], details["on"]
    return turns


def fish(seed, fault=None):
    dice = random.Random(f"{seed} {fault}")
    pile = dice.sample(list(Counter(BOX).elements()), 60)
    rows = [" " * (1 - row % 2) + " ".join(str(pile.pop()) for _ in range(7 + row % 2)) for row in range(8)]
    players, rules = dice.sample(COLOURS, dice.randint(2, 4)), dice.choice(["casual", "printed"])
    game = Match.open(FishRules(), {"board": rows, "players": players, "rules": rules})
    board, moves = game.position.board, []
    while not game.over:
        moves.append(dice.choice(game.position.moves()))
        game = game.apply(Play(write_move(board, moves[-1])))

    spot, begins = dice.choice(list(cells(board.tiles))), dice.randrange(len(moves))
    edge = dice.choice("AH")
    row = frozenset(cell for cell in cells(board.tiles) if board.names[cell][0] == edge)
    ends = dice.choice([len(moves), dice.randint(begins, len(moves))])
    penguin, paint = dice.choice([move.end for move in moves if move.start is None]), dice.choice((*players, "teal"))
    seen = Board(board.with_fish(spot, board.fish[spot] % 3 + 1)) if fault == "count" else board
    sitting, stirred = Sitting("fish", seed, rules=rules), {}
    for number, move in enumerate([None, *moves]):
        position, begun = game.after(number), number > begins
        labels = {cell: TILE if (position.ice | position.stood) >> cell & 1 else GAP for cell in cells(board.tiles)}
        for earlier in range(1, number + 1):  # Retired penguins are left standing.
            start, end = moves[earlier - 1]
            labels |= {end: Contents(True, game.account(earlier).player)} | ({} if start is None else {start: GAP})
        penguin = move.end if move and move.start == penguin else penguin
        if move and fault != "missed-unstirred":
            stirred = stirred | {cell: sitting.t for cell in move if cell is not None}
        if labels[penguin].penguin and fault in ("missed", "missed-unstirred", "colour"):
            labels[penguin] = Contents(True, paint) if fault == "colour" else TILE
        if begun and labels[spot] == TILE and fault in ("phantom", "tile-gone"):
            labels[spot] = Contents(True, paint) if fault == "phantom" else GAP
        if labels[spot] == GAP and fault == "tile-stays":
            labels[spot] = TILE
        outside = row if fault == "outside" and begun and number <= ends else frozenset()
        hidden = outside | ({spot} if fault == "hidden" and begun else set())
        costs = {cell: {label: 0.0} for cell, label in labels.items() if cell not in hidden}
        found = {"hidden": hidden, "outside": outside, "stirred": stirred, "newly_laid": not number, "at": board.spots}
        sitting.show(Ice(board=seen, costs=costs, **found))
    return sitting.outcome(game.position.scores, _fish_turns)


def _fish_turns(match):
    moves = (turn.entry if isinstance(turn.entry, str) else turn.entry.get("stand") for turn in match.turns)
    return [[move.rpartition("-")[0] or None, move.rpartition("-")[2], None] for move in moves if move]


def carcassonne(seed, fault=None):
    dice = random.Random(f"{seed} {fault}")
    record = random_record(seed, players=dice.sample(COLOURS, dice.randint(2, 4)))
    game = Match.open(RULES, record, map(Play, record["moves"]))
    lays = [(number, read_move(entry)) for number, entry in enumerate(record["moves"], 1) if "at" in entry]
    suited = {
        "shield": lambda lay: "+" in lay.tile.text,
        **dict.fromkeys(("faint-meeple", "colour", "place"), lambda lay: lay.meeple),
        "phantom": lambda lay: not lay.meeple,
    }.get(fault, lambda lay: True)
    spot = dice.choice([lay.at for _, lay in lays[1:] if suited(lay)])
    axis, paint = dice.randrange(2), dice.choice((*record["players"], "pink"))
    side = 1 if spot[axis] > 0 else -1
    table, sitting = WatchedTable(start=None), Sitting("carcassonne", seed)
    for number, lay in lays:
        table.lay(lay.tile.text, *lay.at)
        if lay.meeple:
            table.stand(game.after(number - 1).turn, lay.meeple, *lay.at)
        if lay.at == spot:
            _spoil(table, lay, fault, paint, dice)
        near = {(x + dx, y + dy) for x, y in table.tiles for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        outside = frozenset(cell for cell in near if fault == "outside" and side * cell[axis] > max(1, abs(spot[axis])))
        hidden = outside | ({spot} & near if fault == "hidden" else set())
        scored = [meeple.at for award in game.after(number).awards for meeple in award.meeples]
        for seconds in (2, TURN_SECONDS) if scored else (TURN_SECONDS,):
            tiles = {cell: seen for cell, seen in table.tiles.items() if cell not in hidden}
            meeples = tuple(seen for cell, seen in table.meeples.items() if cell not in hidden)
            sitting.show(Landscape(tiles=tiles, meeples=meeples, hidden=hidden, outside=outside), seconds)
            for cell in scored:
                table.lift(*cell)
    return sitting.outcome(RULES.finish(game.position).scores, _carcassonne_turns)


def _spoil(table, lay, fault, paint, dice):
    """A tile or a colour is misread with all certainty. A meeple leaves a trace of the truth, or nothing could tell."""
    seen = table.meeples.get(lay.at)
    if fault == "tile":
        alike = [tile for design in printed() for tile in design.rotations if tile != lay.tile.plain]
        wrong = dice.choice([tile for tile in alike if sum(map(str.__ne__, tile.sides, lay.tile.sides)) <= 1] or alike)
        table.lay({wrong.text: 0, lay.tile.text: SURE}, *lay.at)
    elif fault == "shield":
        table.lay({lay.tile.text.replace("+", ""): 0, lay.tile.text: SURE}, *lay.at)
    elif fault == "colour":
        table.meeples[lay.at] = replace(seen, colours={seen.colour: SURE, paint: 0})
    elif fault == "faint-meeple":
        table.meeples[lay.at] = replace(seen, certainty=dice.uniform(0.1, 0.5))
    elif fault == "place":
        other = dice.choice(lay.tile.parts).kind
        table.meeples[lay.at] = replace(seen, grounds=dict.fromkeys(seen.grounds, dice.uniform(0, 1)) | {other: 0})
    elif fault == "phantom":
        table.stand(paint, dice.choice(lay.tile.parts).name, *lay.at)
        table.meeples[lay.at] = replace(table.meeples[lay.at], certainty=dice.uniform(0.5, 0.8))


def _carcassonne_turns(match):
    turns = {}
    for number, turn in enumerate(match.turns, 1):
        if "at" in (entry := turn.entry):
            cell = "{},{}".format(*entry["at"])
            turns.setdefault(cell, [cell, entry.get("tile"), None])
            if "meeple" in entry:
                turns[cell][2] = entry.get("player") or match.after(number - 1).turn, entry["meeple"].partition(":")[0]
    return list(turns.values())


def games(play, faults, first=0):
    """Each seed with its fault and outcome, without end."""
    for seed in count(first):
        fault = faults[seed // 2 % len(faults)]
        yield seed, fault, play(seed, fault)
