import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.files.records import decode_records, read_records
from companion.referee.plain import BadInput

RECORD = {"game": "fish", "names": {"red": "Zoë"}, "moves": ["A1", {"stand": "B2"}]}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)


def records(data):
    return [written.record for written in decode_records(data, "games")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending(encoding, ending):
    assert records(f"\n {LINE} \n\n{LINE}\n\n".replace("\n", ending).encode(encoding)) == [RECORD] * 2
    assert records(f"\n{PRETTY}".replace("\n", ending).encode(encoding)) == [RECORD]


def test_files_that_were_joined():
    assert records(f"{LINE}\n".encode("utf-8-sig") * 2) == [RECORD] * 2


def test_a_list_of_records():
    assert records(f"[{PRETTY},\n{PRETTY}]".encode()) == [RECORD] * 2


def test_an_example_copied_with_its_fence():
    assert records(f"```json\n{PRETTY}\n```\n".encode()) == [RECORD]


def test_whole_numbers_written_with_a_point():
    assert json.dumps(records(b'{"at": [1.0, 2.5]}')) == '[{"at": [1, 2.5]}]'


def test_keys_in_any_case():
    assert records(LINE.replace("moves", " Moves").replace("stand", "STAND").encode()) == [RECORD]
    assert records(b'{"moves": [{"Table": {"Meeples": [{"AT": 1}]}}]}') == [
        {"moves": [{"table": {"meeples": [{"at": 1}]}}]}
    ]


def test_a_line_separator_in_a_text_does_not_end_the_line():
    assert records('{"note": "a\u2028b"}'.encode()) == [{"note": "a\u2028b"}]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "games is empty"),
        (b"\xef\xbb\xbf \n", "games is empty"),
        (PRETTY.encode()[:40], "cut short"),
        (LINE.encode("utf-16")[:41], "cut short"),
        (f"{LINE}\n\n{LINE[:30]}".encode(), "Line 3 of games is cut short"),
        (b'{\n"a": 1,\n}', "line 3, column 1: take away the comma|line 2, column 7: take away the comma"),
        ("{\u201cgame\u201d: 1}".encode(), "plain double quotes"),
        (b'{\n// mine\n"a": 1}', "no comments"),
        (b'{"moves": [], "Moves": ["A1"]}', '"moves" twice'),
        (b'{"a": NaN}', "not a number"),
        (b'{"a": 1e999}', "too large"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too large"),
        (b'{"a": "\\ud800"}', "broken character"),
        (b"[" * 21 + b"]" * 21, "limit is 20 levels"),
        (b"[" * 100_000, "limit is 20 levels"),
        (b" " * 2_000_001, "limit is 2 MB"),
        (b"[\n" + (b"1," * 500 + b"\n") * 2100, "limit is 2 MB"),
        (b"[]", "not a game record"),
        (b"\xff\xd8\xff\xe0", "a picture, not text"),
        (b"PK\x03\x04", "a compressed file, not text"),
        (b"\x01\x02\x03", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(data, says):
    with pytest.raises(BadInput, match=says):
        records(data)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(10**9)
    with pytest.raises(BadInput, match="limit is 100 MB"):
        list(read_records(tmp_path / "huge.jsonl"))


@given(st.integers(0, len(LINE)), st.integers(0, 9), st.binary(max_size=9), st.sampled_from(["utf-8", "utf-16"]))
def test_a_spoilt_file_is_read_or_refused_in_one_line(at, lost, found, encoding):
    data = LINE.encode(encoding)
    try:
        read = records(data[:at] + found + data[at + lost :])
    except BadInput as fault:
        assert "\n" not in str(fault)
    else:
        assert json.dumps(read, ensure_ascii=False, allow_nan=False).encode()
