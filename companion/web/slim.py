"""Leaves out of scripts and style sheets what only their readers need. Lines keep their numbers, for the console."""

import re

# No string of ours may hold "/* ", "/** " or " // ". A test compares the tokens.
_REMARK = re.compile(rb"/\*\*?\s.*?\*/|(?<!\S)//\s[^\n]*", re.DOTALL)
_MARGIN = re.compile(rb"^ +| +$", re.MULTILINE)


def slimmed(source: bytes) -> bytes:
    return _MARGIN.sub(b"", _REMARK.sub(lambda remark: b"\n" * remark[0].count(b"\n"), source))
