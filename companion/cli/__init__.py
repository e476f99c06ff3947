"""The `companion` command. One short module a sub-command: each wires parts together and decides nothing."""

import io
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from companion.files.kinds import cause
from companion.referee.plain import BadInput

_MODULES = {
    "simulate": "simulate",
    "run": "run",
    "read": "read",
    "replay": "replay",
    "check": "check",
    "hint": "hint",
    "key": "key",
    "settings": "settings",
    "export": "export",
    "import": "import_",
    "doctor": "doctor",
    "calibrate": "calibrate",
}
# Read by the libraries as they load. Their own complaints would bury our one sentence, and our matrices are too small
# to gain from a pool of threads.
_QUIET_LIBRARIES = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8", "OPENBLAS_NUM_THREADS": "1"}
_INTERRUPTED = 130
"""As shells have it. Click would give 1, which here means a foul."""


class Unusable(click.ClickException):
    exit_code = 2

    def show(self, file: Any = None) -> None:
        click.echo(self.message, err=True)


class _Commands(click.Group):
    """Loads a sub-command when it is asked for, so that checking a record does not wait for OpenCV and Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"companion.cli.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as fault:
            raise Unusable(str(fault)) from None
        except KeyboardInterrupt:
            raise click.exceptions.Exit(_INTERRUPTED) from None
        except BrokenPipeError:
            raise  # Click ends quietly, as a command in a pipe should.
        except OSError as fault:
            where = f" ({fault.filename})" if fault.filename else ""
            raise Unusable(f"The command could not be finished: {cause(fault)}{where}.") from None
        except Exception as fault:
            from hardware.camera import CameraError  # Brings numpy with it.

            if isinstance(fault, CameraError):
                raise Unusable(str(fault)) from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="tabletop-companion")
def companion() -> None:
    """A camera referee and scoreboard for board games.

    Exit status: 0 done, 1 a foul in a record or no board in a picture, 2 unusable input.
    """


def main() -> None:
    for name, value in _QUIET_LIBRARIES.items():
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    logging.basicConfig(format="%(levelname)s: %(message)s")
    companion(prog_name="companion")
