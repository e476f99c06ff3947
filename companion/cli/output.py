"""What commands print: a line for people, or an object for programs."""

import io
import json
import socket
from collections import defaultdict
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

import click

from companion.games.kit import Game, Watchable
from companion.referee.plain import Json
from companion.referee.verdict import Call
from companion.table.caveats import doubt_words

_AVAHI = Path("/run/avahi-daemon/pid")
_POINTS_MISSING = "The points from before the referee joined are not included."
_CALL_WORDS = {
    "join": "The referee has joined a game under way. The scores count from here.",
    "takeback": "The last turn is taken back.",
    "foul": "Foul by {player}: {text}",
    "ask": "Question: {text}",
    "end": "The game is over: {scores}.",
    "unfinished": "The recording stops before the game ends. So far: {scores}. If it ended here: {if_ended}.",
}


def say(as_json: bool, found: Json, text: str) -> None:
    click.echo(json.dumps(found) if as_json else text)


def say_call(as_json: bool, game: Game[Any], call: Call, t: float) -> None:
    say(as_json, call.as_json(t), f"{when(t)}  {_call_words(game, call)}")


def when(t: float) -> str:
    """A picture's number in a folder, or the time in a film."""
    return f"{t:7d}" if isinstance(t, int) else f"{t // 60:4.0f}:{t % 60:04.1f}"


def say_invitation(as_json: bool, address: str, invitation: str) -> None:
    if as_json:
        click.echo(json.dumps({"event": "serving", "address": address, "invitation": invitation}))
        return
    _say_code(f"Open {invitation} or scan this code:", invitation)
    click.echo(f"\nWithout the key, anyone on this network can watch the score at {address}")
    parts = urlsplit(address)
    if _AVAHI.exists() and parts.hostname not in ("127.0.0.1", "::1", "localhost"):
        name = socket.gethostname().partition(".")[0]
        click.echo(f"If that number changes, the table is still at http://{name}.local:{parts.port}/")


def say_camera_invitation(invitation: str) -> None:
    link = f"{invitation}#/camera"
    _say_code(f"\nTo use a phone as the camera, open {link} or scan this code with it:", link)


def _say_code(words: str, link: str) -> None:
    import segno  # Only the commands that serve need it.

    code = io.StringIO()
    segno.make_qr(link).terminal(code, compact=True, border=2)
    click.echo(f"{words}\n")
    for line in code.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")  # The same on a light terminal as on a dark one.


def score_words(scores: Json) -> str:
    return ", ".join(f"{player.capitalize()} {score}" for player, score in scores.items())


def no_board(where: object, game: Game[Any] | None, why: str) -> NoReturn:
    title = game.title.rstrip("!") if game else "any of the games"
    click.echo(f"{where}: no board found for {title}. {why}".rstrip(), err=True)
    raise click.exceptions.Exit(1)


def _call_words(game: Game[Any], call: Call) -> str:
    details = call.details
    has_own_sentence = "text" in details and call.event not in ("foul", "ask")
    own = game.call_words if isinstance(game, Watchable) else {}
    template = "{text}" if has_own_sentence else {**_CALL_WORDS, **own}.get(call.event, call.event)
    words = defaultdict(str, details, player=(details.get("player") or "somebody").capitalize())
    for key in ("scores", "if_ended"):
        words[key] = score_words(details.get(key, {})) or "no points"
    warnings = (_POINTS_MISSING if details.get("points_missing") else "", doubt_words(details.get("doubts", ())))
    return " ".join(filter(None, (template.format_map(words), *warnings)))
