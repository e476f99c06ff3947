from pathlib import Path

import click

from companion.archive.archive import Archive
from companion.archive.results import refuse_results
from companion.cli import options
from companion.cli.output import say
from companion.cli.setup import settings_from
from companion.files.kinds import open_file
from companion.files.limits import MAX_RECORDS_BYTES
from companion.files.lock import claim
from companion.files.records import read_records
from companion.games.registry import make_games
from companion.referee.plain import counted


@click.command("import")
@click.argument("record", type=options.PATH)
@options.data
@options.config
@options.as_json
def command(record: Path, data: Path | None, config: Path | None, as_json: bool) -> None:
    """Add written games to the stored ones: all of them, or none.

    While the table is running, import on the phone instead.
    """
    if record.is_file():
        with open_file(record, MAX_RECORDS_BYTES) as file:
            refuse_results(file.read(200), str(record))
    folder = settings_from(config, data=data).data_folder
    games = make_games(folder)
    with claim(folder), Archive(folder, games) as archive:
        tally = archive.history.add(read_records(record))
        for remark in tally.get("warnings", ()):
            click.echo(remark, err=True)
        for aside in archive.database.set_aside:
            click.echo(f"The file of stored games was damaged, and is set aside as {aside}.", err=True)
    say(as_json, tally, f"Added {counted(tally['added'], 'game')}; {tally['known']} stored already.")
