"""Each person's results."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from companion.referee.ledger import carried_lines, final_lines, turn_lines
from companion.referee.match import Match
from companion.referee.plain import Json
from companion.table.names import person, told_apart


def standings(results: Iterable[tuple[str, list[Json]]]) -> list[Json]:
    """`results` has the game and the players of each that was played to its end."""
    spellings: dict[str, str] = {}
    played: dict[tuple[str, str], list[Json]] = defaultdict(list)
    for game, players in results:
        for player, name in _called(players):
            who = person(name)
            spellings[who] = max(spellings.get(who, name), name, key=_care)
            played[who, game].append(player)
    rows = [_row(spellings[who], game, games) for (who, game), games in played.items()]
    return sorted(rows, key=lambda row: (-row["won"], row["played"], row["name"]))


def seat_of(name: str, players: list[Json]) -> Json | None:
    """The player whom the standings know by this name."""
    return next((player for player, called in _called(players) if person(called) == person(name)), None)


def opponents(games: Iterable[tuple[Json, list[Json]]]) -> list[Json]:
    """`games` has one person's seat, and all the players. Equal points are level, unless only one of the two won."""
    tallies: dict[str, Json] = {}
    for own, players in games:
        for other, name in _called(players):
            if other is not own:
                tally = tallies.setdefault(
                    person(name), {"name": name, "played": 0, "ahead": 0, "level": 0, "behind": 0}
                )
                ours, theirs = ((each["won"], each["score"]) for each in (own, other))
                tally["ahead" if ours > theirs else "level" if ours == theirs else "behind"] += 1
                tally["played"] += 1
                tally["name"] = max(tally["name"], name, key=_care)
    return sorted(tallies.values(), key=lambda tally: (-tally["played"], tally["name"]))


def points_by_kind(games: Sequence[tuple[str, Match[Any]]]) -> list[Json]:
    """`games` has one person's colour in each. The kinds are the rows of the score sheet."""
    points: Counter[str] = Counter()
    for colour, match in games:
        turns = (line for number in range(1, len(match.turns) + 1) for line in turn_lines(match, number))
        for line in (*carried_lines(match), *turns, *final_lines(match)):
            if line.player == colour:
                points[line.heading] += line.points
    return [
        {"heading": heading, "points": total, "average": round(total / len(games), 1)}
        for heading, total in points.most_common()
    ]


def _called(players: list[Json]) -> Iterable[tuple[Json, str]]:
    names = {player["colour"]: player["name"] for player in players}
    return zip(players, told_apart(names, names).values(), strict=True)


def _care(name: str) -> tuple[bool, int, str]:
    """Ranks spellings of one name: mixed case first, then the one without invisible marks."""
    return not (name.islower() or name.isupper()), -len(name), name


def _row(name: str, game: str, games: list[Json]) -> Json:
    scores = [each["score"] for each in games]
    totals = {"played": len(games), "won": sum(each["won"] for each in games), "best": max(scores)}
    return {"name": name, "game": game, **totals, "average": math.floor(10 * sum(scores) / len(scores) + 0.5) / 10}
