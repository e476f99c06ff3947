"""A folder of pictures as a camera."""

import re
from itertools import islice
from pathlib import Path

from companion.files.kinds import unreadable
from companion.files.limits import MAX_FOLDER_PICTURES
from companion.files.pictures import read_reduced, time_taken
from companion.referee.plain import BadInput
from hardware.camera import Frame

_SUFFIX = re.compile(r"\.(jpe?g|jpe|jfif|png|webp|tiff?|bmp|gif|avif|p[pg]m|hei[cf])", re.IGNORECASE)


class Folder:
    """Gives each picture as a snapshot whose time is its index. `read` raises BadInput at one that is damaged."""

    trouble = None

    def __init__(self, path: Path) -> None:
        self._pictures = list_pictures(path)
        if not self._pictures:
            raise BadInput(f"{path} has no pictures in it.")
        self.length = len(self._pictures)
        self._next = 0

    @property
    def ended(self) -> bool:
        return self._next >= self.length

    def read(self, timeout: float = 0) -> Frame | None:
        if self.ended:
            return None
        index, self._next = self._next, self._next + 1
        return Frame(read_reduced(self._pictures[index]).picture, index, snapshot=True)

    def close(self) -> None:
        self._next = self.length


def list_pictures(folder: Path) -> list[Path]:
    """By their own times, and else in natural order: 1, 2, ... 10. Hidden files, as a Mac leaves, are passed over."""
    try:
        named = (path for path in folder.iterdir() if _SUFFIX.fullmatch(path.suffix) and path.name[0] != ".")
        pictures = list(islice((path for path in named if not path.is_dir()), MAX_FOLDER_PICTURES + 1))
    except OSError as fault:
        raise unreadable(folder, fault) from None
    if len(pictures) > MAX_FOLDER_PICTURES:
        raise BadInput(f"{folder} has too many pictures; the limit is {MAX_FOLDER_PICTURES}.")
    pictures.sort(key=_natural_order)
    order = {picture: time_taken(picture) for picture in pictures}
    # A picture without a time, such as an edited one, takes the time of the one before it by name.
    latest = next(filter(None, order.values()), "")
    for picture in pictures:
        latest = order[picture] = order[picture] or latest
    return sorted(pictures, key=order.__getitem__)


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name
