"""Sets what a referee said against what the virtual players really did."""

import math
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise

FOUL_LATE_SECONDS = 2
TURNS = ("place", "move")
_WHEEL = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "red")
NEIGHBOURS = [set(pair) for scale in (_WHEEL, ("black", "grey", "white")) for pair in pairwise(scale)]


@dataclass
class Grade:
    """Of one game, or of many added up."""

    counts: Counter = field(default_factory=Counter)
    delays: list = field(default_factory=list)
    """For each right turn, the seconds from the last hand's leaving the picture to the verdict."""
    faults: list = field(default_factory=list)
    """Each thing that went wrong, as a time and some words."""

    def __add__(self, other):
        return Grade(self.counts + other.counts, self.delays + other.delays, self.faults + other.faults)

    def fault(self, kind, t, about=""):
        self.counts[kind] += 1
        self.faults.append((round(t, 1), f"{kind} {about}".strip()))

    def delay(self, share):
        return sorted(self.delays)[int(share * (len(self.delays) - 1))] if self.delays else math.nan


def grade(watched, same_tile=lambda deed, said: True):
    """A turn is right if it is left standing at the end, in its order, by the right player and on the right cells."""
    result = Grade(Counter(games=1))
    colour_of = _colours(watched)
    _grade_turns(result, watched, colour_of, same_tile)
    _grade_meeples(result, watched, colour_of)
    _grade_fouls(result, watched, colour_of)
    if any(deed.kind in ("end", "packed") for deed in watched.deeds):
        _grade_score(result, watched, colour_of)
    result.counts["games with several false fouls"] += result.counts["false foul"] > 1
    result.faults.sort()
    return result


def standing(events, kind):
    """The turns that are left once each take-back has undone the latest one."""
    turns = []
    for event in events:
        if kind(event) in TURNS:
            turns.append(event)
        elif kind(event) == "takeback" and turns:
            turns.pop()
    return turns


def _colours(watched):
    """A figure may be given a neighbouring colour's name, but no other, and not that of another player."""
    true = list(dict.fromkeys(deed.player for deed in watched.deeds if deed.kind in TURNS and deed.player))
    named = watched.match.position.players if watched.match else ()
    aliases = {}
    for name in (name for name in named if name not in true):
        free = [colour for colour in true if colour not in named and colour not in aliases.values()]
        aliases[name] = next((colour for colour in free if {name, colour} in NEIGHBOURS), name)
    return lambda name: aliases.get(name, name)


def _grade_turns(result, watched, colour_of, same_tile):
    # Moves made in one reach need not have been visible, so they count through the score alone.
    runs = [at for deed in watched.deeds if deed.kind == "run" for at in deed.detail["over"]]
    made = standing(watched.deeds, lambda deed: deed.kind)
    cells = [*runs, *(at for deed in made for at in (deed.origin, deed.target) if at)]

    def cell(at):
        return at and next((known for known in cells if math.dist(known, at) < 0.5), "off the board")

    called = standing(watched.said, lambda said: said.event)
    called = [said for said in called if cell(said.origin) not in map(cell, runs)]
    named = not any(deed.detail for deed in made)  # a camera cannot tell who has laid a tile
    wanted = [(deed.player if named else None, cell(deed.origin), cell(deed.target)) for deed in made]
    got = [(colour_of(s.details.get("player")) if named else None, cell(s.origin), cell(s.target)) for s in called]
    blocks = SequenceMatcher(None, wanted, got, autojunk=False).get_matching_blocks()
    pairs = {a + step: b + step for a, b, size in blocks for step in range(size)}
    for number, deed in enumerate(made):
        result.counts["turns"] += 1
        said = called[pairs[number]] if number in pairs else None
        if said is None or said.t < deed.start:
            result.fault("missed turn", deed.start, f"{deed.player} {deed.kind}")
        elif not same_tile(deed, said):
            result.fault("wrong tile", deed.start, f"{deed.detail['tile']} read as {said.details.get('tile')}")
        else:
            result.counts["turns right"] += 1
            result.delays.append(max(0, said.t - deed.shown))
    for number, said in enumerate(called):
        if number not in pairs.values():
            result.fault("invented turn", said.t, f"{said.details.get('player')} {said.event}")


def _grade_meeples(result, watched, colour_of):
    for deed in standing(watched.deeds, lambda deed: deed.kind):
        if on := (deed.detail or {}).get("meeple"):
            result.counts["meeples"] += 1
            calls = [said for said in watched.said if said.event == "meeple" and said.t >= deed.start]
            there = [said.details for said in calls if math.dist(said.target, deed.target) < 0.6]
            read = there and (colour_of(there[-1]["player"]), there[-1]["on"].partition(":")[0])
            if read == (deed.player, on):
                result.counts["meeples right"] += 1
            else:
                result.fault("wrong meeple", deed.start, f"{deed.player} on {on} read as {read or 'none'}")


def _grade_fouls(result, watched, colour_of):
    fouls = [deed for deed in watched.deeds if deed.kind == "foul"]
    calls = [said for said in watched.said if said.event == "foul"]

    def names(said, foul):
        player = foul.player is None or colour_of(said.details["player"]) == foul.player
        return foul.start <= said.t <= foul.end and player and said.details["reason"] == foul.detail["reason"]

    for foul in fouls:
        result.counts["fouls"] += 1
        if any(names(said, foul) and said.t <= foul.shown + FOUL_LATE_SECONDS for said in calls):
            result.counts["fouls called"] += 1
        else:
            result.fault("uncalled foul", foul.start, f"{foul.player} {foul.detail['reason']}")
    for said in calls:
        if not any(names(said, foul) for foul in fouls):
            result.fault("false foul", said.t, f"{said.details['player']} {said.details['reason']}")
    for said in watched.said:
        if said.event == "ask":
            result.fault("question", said.t, said.details["text"])


def _grade_score(result, watched, colour_of):
    """A game that the rules end must be called over. One that the players end may be scored either way."""
    end = next(deed for deed in watched.deeds if deed.kind == "end")
    called = [said.details["scores"] for said in watched.said if said.event == "end"]
    if not called and not end.detail["finished"] and watched.match:
        position = watched.match.position
        called = [(watched.match.rules.finish(position) if end.detail.get("counted") else position).scores]
    scores = {colour_of(player): score for player, score in called[-1].items() if score} if called else None
    right = [{player: score for player, score in each.items() if score} for each in end.detail["scores"]]
    if scores in right:
        result.counts["scores right"] += 1
        result.counts["right score, doubted"] += any(s.details.get("doubts") for s in watched.said if s.event == "end")
        return
    # An earlier question may have been about anything, and a reminder to tidy up says nothing of the score.
    ends = [said.details for said in watched.said if said.event == "end"]
    doubted = ends[-1].get("doubts") if ends else watched.match and watched.match.header.get("doubts")
    warned = doubted or (not ends and watched.verdict.kind in ("foul", "question"))
    result.fault("wrong score, warned" if warned else "wrong score, silent", end.start, f"{scores} for {right[0]}")
