from pathlib import Path

import pytest

from companion.files.texts import decode_text, read_text
from companion.referee.plain import BadInput

WESTERN = ["Ann", "Zoë", "José", "É", "ÄÖÜß", "Søren", "Œil", "Ñandú", "O\u2019Brien", "Šárka", "Tom™", "€", "½ °"]
OTHERS = ["Łukasz", "Даша", "李明", "さくら", "محمد", "Nguyễn", "Zoe\u0308", "🐧"]
FORMS = [
    "{}",
    "# @",
    "# @\n[web]\nport = 8080\n",
    '{"command":"names","names":{"red":"@"}}',
    '{"board": [' + '" 1 2 2 1 3 1 2", ' * 8 + '"@"]}',
    '[table]\nname = "@"\n',
    "city:N road:EW  # @\n",
    '{"game": "fish", "players": ["red", "blue"], "names": {"red": "@"}, "moves": ["D1", "B8-C7"]}\n',
]
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def misread(forms, names, encoding, mark=""):
    texts = [form.replace("@", name) for form in forms for name in names]
    return [text for text in texts if decode_text((mark + text).encode(encoding), "it") != text]


@pytest.mark.parametrize("encoding", UNICODE)
def test_with_a_byte_order_mark(encoding):
    assert misread(FORMS, WESTERN + OTHERS, encoding, "\ufeff") == []


@pytest.mark.parametrize("encoding", UNICODE)
def test_without_a_byte_order_mark(encoding):
    assert misread(FORMS, WESTERN + OTHERS, encoding) == []


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Zoë", "cp1252"), ("Даша", "cp1251")])
@pytest.mark.parametrize("before", ["", "city:N road:EW\n" * 5000], ids=["short", "long"])
def test_an_older_code_page_is_refused(name, encoding, before):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        decode_text(f"{before}# {name}\n".encode(encoding), "it")


def test_a_text_may_begin_like_a_picture():
    assert decode_text(b"BMW: city:N", "it") == "BMW: city:N"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_ends_in_ctrl_z(encoding):
    assert decode_text("# Zoë\r\n\x1a".encode(encoding), "it") == "# Zoë\n"


def test_a_text_cannot_name_its_own_encoding_wrongly():
    assert misread(["# coding: cp1252\n# @\n", '{"note": "<meta charset=cp1252> @"}'], ["Zoë"], "utf-8") == []


def test_an_empty_file():
    assert decode_text(b"", "it") == ""


@pytest.mark.parametrize("data", [bytes(range(256)), b"\0" * 64, "# Zoë\n".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadInput, match="is not text"):
        decode_text(data, "it")


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_an_endless_file_is_refused():
    with pytest.raises(BadInput, match="is not text"):
        read_text(Path("/dev/zero"))
