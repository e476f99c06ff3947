"""Checks each command and passes it to its handler, at most once."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

from companion.files.documents import check_plain
from companion.referee.plain import BadInput, Illegal, Json
from companion.referee.shapes import checked
from companion.referee.words import tr
from companion.table.commands import Aside, Command
from companion.table.current_game import CurrentGame

C = TypeVar("C", bound=Command)
_REMEMBERED_COMMANDS = 256
_STORED_COMMANDS = 16


class Dispatcher:
    def __init__(self, current: CurrentGame) -> None:
        self._current = current
        self._offers: dict[str, tuple[type[Any], Callable[[Any], Json | None]]] = {}
        self._replies: OrderedDict[str, Json] = OrderedDict()
        self._quiet = range(0)
        """The latest values of `changes` between which only stored games have changed."""

    def offer(self, name: str, model: type[C], handler: Callable[[C], Json | None]) -> None:
        self._offers[name] = (model, handler)

    def dispatch(self, sent: object) -> Json:
        aside, sent = (sent, sent.command) if isinstance(sent, Aside) else (None, sent)
        name = sent.get("command") if isinstance(sent, dict) else None
        if not isinstance(name, str) or name not in self._offers:
            raise BadInput(f'Send an object whose "command" is one of: {", ".join(sorted(self._offers))}.')
        check_plain(sent, "The command")
        model, handler = self._offers[name]
        command = checked(model, sent, "the command")
        memory, stored_id = self._current.memory, f"{aside.number if aside else ''} {name} {command.id}".lstrip()
        if command.id and stored_id in self._replies:
            return self._replies[stored_id]
        if command.id and stored_id in memory.carried_out:  # before a restart
            return {}
        if command.expires is not None and time.monotonic() > command.expires:
            raise Illegal("expired", tr("That reached the table too late, so nothing was done. Try again."))
        if command.game_id not in (None, memory.game_id):
            raise Illegal("stale", tr("Another game has begun meanwhile, so nothing was done."))
        changed_at = self._quiet.start if memory.changes in self._quiet else memory.changes
        if (
            command.seen is not None
            and not (aside.changed_at if aside else changed_at) <= command.seen <= memory.changes
        ):
            raise Illegal("stale", tr("The game has changed meanwhile. Look again, then decide."))
        reply = (aside.carry_out() if aside else handler(command)) or {}
        if aside and self._current.memory.changes == memory.changes and not reply.get("unchanged"):
            self._current.remember(changes=memory.changes + 1)
            self._quiet = range(changed_at, memory.changes + 2)
        if command.id and self._current.memory.changes != memory.changes:
            self._current.remember(carried_out=(*memory.carried_out, stored_id)[-_STORED_COMMANDS:])
        if command.id:
            self._replies[stored_id] = reply
            if len(self._replies) > _REMEMBERED_COMMANDS:
                self._replies.popitem(last=False)
        return reply
