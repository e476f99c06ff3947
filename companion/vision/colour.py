"""The colours of figures: their names, and how alike two are. Colours are blue, green and red from 0 to 1."""

import colorsys
import math
from bisect import bisect
from collections.abc import Collection, Sequence
from typing import TypeAlias

Colour: TypeAlias = Sequence[float]

_HUES = {"red": -17, "orange": 11, "yellow": 36, "green": 68, "teal": 150, "blue": 198, "purple": 252, "pink": 302}
"""The hue at which each name begins. Red, orange and yellow are narrow, and green is wide."""
_BORDERS = (*_HUES.values(), 360 + _HUES["red"])
_MIDDLES = {name: number + 0.5 for number, name in enumerate(_HUES)}
"""On a wheel where every name is 1 wide."""
_GREYS = {"black": 0.15, "grey": 0.52, "white": 0.9}


def colour_name(colour: Colour, taken: Collection[str] = ()) -> str:
    """The nearest name that no other player has, for a colour as it would look in white light."""
    hue, saturation, value = _hsv(colour)
    place, greys = _on_the_wheel(hue), sorted(_GREYS, key=lambda name: abs(_GREYS[name] - value))
    hues = sorted(_HUES, key=lambda name: _names_between(_MIDDLES[name], place))
    if hues[0] == "red" and saturation < 0.42 and value > 0.75:
        hues.insert(0, "pink")
    names = greys + hues if saturation < 0.2 or saturation * value < 0.12 else hues + greys
    return next(name for name in names if name not in taken)


def named_colour(name: str) -> Colour:
    """A typical figure of that name."""
    if name in _GREYS:
        return (_GREYS[name],) * 3
    number = list(_HUES).index(name)
    return colorsys.hsv_to_rgb((_BORDERS[number] + _BORDERS[number + 1]) / 2 / 360 % 1, 0.75, 0.78)[::-1]


def colour_distance(one: Colour, other: Colour) -> float:
    """About 1 between neighbouring names. Hue counts most, since shade and glare change the rest."""
    (hue, saturation, value), (other_hue, other_saturation, other_value) = _hsv(one), _hsv(other)
    vivid, other_vivid = min(1.0, saturation * value / 0.28), min(1.0, other_saturation * other_value / 0.28)
    both = min(vivid, other_vivid)
    turn = _names_between(_on_the_wheel(hue), _on_the_wheel(other_hue)) * both
    lightness = (value - other_value) * (3 - 2 * both)
    return math.hypot(turn, 1.3 * (vivid - other_vivid), 0.9 * (saturation - other_saturation), lightness)


def _hsv(colour: Colour) -> tuple[float, float, float]:
    blue, green, red = (min(1.0, max(0.0, float(channel))) for channel in colour)
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    return 360 * hue, saturation, value


def _names_between(place: float, other: float) -> float:
    gap = abs(place - other)
    return min(gap, len(_HUES) - gap)


def _on_the_wheel(hue: float) -> float:
    hue = (hue - _BORDERS[0]) % 360 + _BORDERS[0]
    name = bisect(_BORDERS[:-1], hue) - 1
    return name + (hue - _BORDERS[name]) / (_BORDERS[name + 1] - _BORDERS[name])
