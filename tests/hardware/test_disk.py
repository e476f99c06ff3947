import errno
import os
from pathlib import Path

import pytest

from hardware.disk import write_whole


def test_a_file_is_made_and_replaced(tmp_path):
    path = tmp_path / "tiles.txt"
    for content in (b"a longer first", b"second"):
        write_whole(path, content)
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, b"second")]


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def fsync(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "tiles.txt", b"old")
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "tiles.txt", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_the_current_folder_is_refused_like_any_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(OSError):
        write_whole(Path(), b"a bundle")
    assert not list(tmp_path.iterdir())
