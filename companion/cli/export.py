from pathlib import Path

import click

from companion.archive.archive import FILE_NAME, Archive
from companion.cli import options
from companion.cli.setup import settings_from
from companion.games.registry import make_games
from companion.languages.catalogue import CODES
from companion.referee.plain import BadInput


@click.command("export")
@click.option("--csv", "as_csv", is_flag=True, help="Print the results, for a spreadsheet.")
@click.option("--lang", type=click.Choice(CODES), help="With --csv: for a spreadsheet in this language.")
@options.data
@options.config
def command(as_csv: bool, lang: str | None, data: Path | None, config: Path | None) -> None:
    """Print every stored game as a record, one on each line."""
    folder = settings_from(config, data=data).data_folder
    if not (folder / FILE_NAME).exists():
        raise BadInput(f"No games are stored in {folder}.")
    with Archive(folder, make_games(folder), guest=True) as archive:
        for line in archive.history.results_csv(lang) if as_csv else archive.history.export():
            click.echo(line.encode(), nl=False)
