"""Pictures for a strip of any length."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from companion.feedback.palette import AMBER, BLUE, DARK, GREEN, PLAYERS, RED, WHITE, Rgb
from companion.table.status import Player
from hardware.strip import Colours

RESTING = 0.4
# Added to every score, so that a player with nothing yet still has a light.
HEAD_START = 2
TEST_SECONDS = 8.0


def repeated(count: int, *colours: Rgb, shift: int = 0) -> Colours:
    return np.array(colours, np.uint8)[(np.arange(count) - shift) % len(colours)]


def dimmed(colours: Colours, share: float) -> Colours:
    return (colours * share).astype(np.uint8)


def shares(count: int, players: Sequence[Player]) -> dict[str, range]:
    """Each player's LEDs, in proportion to the score, with a dark one between neighbours if there is room."""
    gap = int(count >= 4 * len(players))
    spare = count - len(players) - gap * (len(players) - 1)
    weights = np.cumsum([0] + [max(0, player.score) + HEAD_START for player in players])
    edges = np.rint(weights / weights[-1] * spare).astype(int).tolist()
    return {
        player.colour: range(edges[seat] + seat * (1 + gap), edges[seat + 1] + seat * (1 + gap) + 1)
        for seat, player in enumerate(players)
    }


def scores(count: int, players: Sequence[Player], turn: str | None) -> Colours:
    """Everyone's share in their own colour, bright for the player whose turn it is."""
    if count < 2 * len(players):
        return repeated(count, *PLAYERS[turn]) if turn else dimmed(repeated(count, WHITE), RESTING)
    colours = repeated(count, DARK)
    for colour, leds in shares(count, players).items():
        colours[leds] = dimmed(repeated(len(leds), *PLAYERS[colour]), 1 if colour == turn else RESTING)
    return colours


def time_left(count: int, share: float, colour: Rgb) -> Colours:
    """A bar that shrinks towards the strip's end, after a dark LED. At least one LED stays lit."""
    colours = repeated(count, DARK)
    colours[-max(1, math.ceil(share * (count - 1))) :] = colour
    return colours


def points_won(standing: Colours, players: Sequence[Player], points: Mapping[str, int]) -> Colours:
    """A white dot for each point, at the growing end of the player's share, spaced so that they can be counted."""
    colours = standing.copy()
    if len(colours) >= 2 * len(players):
        for colour, leds in shares(len(colours), players).items():
            dots = 2 * points.get(colour, 0)
            colours[leds[::-1][:dots]] = DARK
            colours[leds[::-1][:dots:2]] = WHITE
    return colours


def winners(count: int, colours: Sequence[str], shift: int = 0) -> Colours:
    """The winners' colours, with a white sparkle after each."""
    beads = [bead for colour in colours for bead in (*(PLAYERS[colour] * 4)[:4], WHITE, DARK)]
    return repeated(count, *beads, shift=shift)


def fault(count: int) -> Colours:
    """Amber at both ends, and nothing between."""
    colours, end = repeated(count, DARK), max(1, count // 8)
    colours[:end] = colours[-end:] = AMBER
    return colours


def wiring_test(count: int, seconds: float) -> Colours:
    """Red, green, blue and white for a second each; then a ruler: first LED green, every tenth blue, last red."""
    if seconds < 4:
        return repeated(count, (RED, GREEN, (0, 0, 255), WHITE)[int(seconds)])
    colours = repeated(count, *[DARK] * 9, BLUE)
    colours[0], colours[-1] = GREEN, RED
    return colours
