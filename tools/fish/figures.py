"""Figures of made-up editions, facing along x, and their paint."""

import numpy as np

from tools.fish.paint import Image, Random, hsv
from tools.fish.solids import Solid, ball, prism, rotation

STYLES = ("miniature", "plump", "skittle", "wooden")
UNSEEN_STYLE = "pawn"
"""Kept for the benchmark."""
BODY, BASE, BELLY, FEET, BACK = PARTS = range(5)
HUES = {"red": 357, "orange": 24, "yellow": 50, "green": 112, "teal": 174, "blue": 220, "purple": 277, "pink": 325}
GREYS = {"black": 0.16, "grey": 0.52, "white": 0.92}
_SHARES = np.array([15, 6, 14, 14, 4, 24, 5, 3, 7, 4, 4]) / 100  # blue is the hardest to see on ice


def carve(rng: Random, style: str, tall: float) -> list[Solid]:
    if style == "wooden":
        return _sawn(rng, 0.9 * tall)
    return _pawn(rng, tall) if style == UNSEEN_STYLE else _rounded(rng, tall, style)


def _rounded(rng: Random, tall: float, style: str) -> list[Solid]:
    between = rng.uniform
    girth = between(0.13, 0.23) if style == "miniature" else between(0.18, 0.32)
    head, stoop = girth * between(0.52, 0.8), rng.normal(0.02, 0.06) * (style != "skittle")
    waist, lean = tall * (0.46 if style == "miniature" else 0.36), rotation(y=stoop / tall)
    solids = [
        ball((0, 0, waist), (girth * between(0.85, 1.1), girth, tall * between(0.3, 0.42)), BODY, lean),
        ball((girth * 0.35, 0, waist * 0.95), (girth * 0.8, girth * between(0.6, 0.85), tall * 0.3), BELLY, lean),
        ball((-girth * 0.2, 0, waist * 1.1), (girth * 0.9, girth * 0.9, tall * 0.32), BACK, lean),
        ball((stoop, rng.normal(0, 0.02), tall - head), (head, head, head * 1.15), int(rng.choice([BODY, BACK]))),
        ball((stoop + head, 0, tall - head), (between(0.06, 0.15), 0.045, 0.035), FEET),
    ]
    floor = 0.0 if style == "skittle" or rng.random() < 0.15 else between(0.04, 0.11)
    if floor:
        width = between(0.23, 0.38)
        solids.append(prism((0, 0, floor / 2), (width, width * between(0.88, 1), floor / 2), BASE))
    foot, span, droop = between(0.05, 0.12), between(0.1, 0.26), between(0, 1.5)
    for side in (-1, 1):
        solids.append(ball((girth * 0.6, side * girth * 0.55, floor + 0.02), (foot * 1.5, foot, 0.04), FEET))
        solids.append(ball((0, side * girth * 0.5, waist / 2), (0.07, 0.07, waist / 2), BODY))
        if style != "skittle" or span > 0.2:
            wing = rotation(x=-side * (droop + rng.normal(0, 0.3)), z=rng.normal(0, 0.3))
            solids.append(ball((0, side * girth * 1.1, tall * 0.52), (0.08, span, 0.04), BODY, wing))
    for _ in range(rng.integers(3, 16) if style == "miniature" else 0):  # a tail, a scarf, an armful of fish
        way, far = between(0, 2 * np.pi), girth * between(0.6, 1.35)
        at = (far * np.cos(way), far * np.sin(way), between(0.2, 0.9) * tall)
        radii = (between(0.05, 0.2), between(0.03, 0.08), between(0.025, 0.05))
        solids.append(ball(at, radii, BODY, rotation(*rng.normal(0, 1.5, 3))))
    return solids


def _sawn(rng: Random, tall: float) -> list[Solid]:
    """An outline sawn from a plank: in profile, or from the front with its wings out."""
    between = rng.uniform
    girth, head, half, reach = between(0.17, 0.3), between(0.1, 0.17), between(0.07, 0.17), between(0.1, 0.2)
    ovals = [(0, 0.36 * tall, girth, 0.45 * tall), (rng.normal(0, 0.03), tall - head, head, head)]
    ovals += [(0, 0, girth * between(0.8, 1.3), 0.09)]
    ovals += [(head, tall - head, reach, 0.05)] * (rng.random() < 0.5)
    ovals += [(0, tall * between(0.35, 0.6), girth + 0.7 * reach, 0.09)] * (rng.random() < 0.6)
    upright, sides = rotation(y=np.pi / 2), int(rng.choice([6, 8, 16]))
    solids = [prism((0, y, z), (high, wide, half), BODY, upright, sides) for y, z, wide, high in ovals]
    return [*solids, prism((0, 0, 0.36 * tall), (0.28 * tall, 0.65 * girth, half + 0.003), BELLY, upright)]


def _pawn(rng: Random, tall: float) -> list[Solid]:
    foot, head = rng.uniform(0.24, 0.33), rng.uniform(0.13, 0.19)
    steps = zip(np.linspace(0.04, tall - 2 * head, 9), np.linspace(foot, 0.08, 9), strict=True)
    return [*(prism((0, 0, z), (r, r, 0.05), BODY) for z, r in steps), ball((0, 0, tall - head), (head,) * 3, BODY)]


def team_colours(rng: Random, count: int, plain: bool) -> list[tuple[str, Image]]:
    """Names and paints. A `plain` paint is one that nobody would call by another name."""
    teams = []
    for name in rng.choice([*HUES, *GREYS], count, replace=count > 4, p=_SHARES).tolist():
        if name in GREYS:
            paint = hsv(rng.uniform(0, 360), rng.uniform(0, 0.08), GREYS[name] + rng.uniform(-0.06, 0.05))
        else:
            spread = {"green": 24, "blue": 13, "purple": 13, "pink": 11, "teal": 11}.get(name, 6)
            hue = HUES[name] + spread * (rng.uniform(-1, 1) if plain else rng.normal(0, 0.8))
            darkest = 0.72 if name in ("yellow", "orange", "pink") else 0.42
            paint = hsv(hue, rng.uniform(0.4 if plain else 0.15, 1) ** 0.6, rng.uniform(darkest, 0.97))
        teams.append((name, paint))
    return teams


def livery(rng: Random) -> dict[int, Image]:
    """The parts that have one colour on every team's figures."""
    painted = rng.random() < 0.4
    paints = {
        BELLY: (0.8 if painted else 0.08, hsv(45, rng.uniform(0, 0.1), rng.uniform(0.8, 0.97))),
        FEET: (0.75 * painted, hsv(rng.uniform(20, 45), rng.uniform(0.75, 1), rng.uniform(0.8, 1))),
        BACK: (0.12 * painted, hsv(0, 0, 0.14)),
        BASE: (0.12 * painted, hsv(205, rng.uniform(0, 0.2), rng.choice([0.15, 0.9]))),
    }
    return {part: colour for part, (chance, colour) in paints.items() if rng.random() < chance}
