from dataclasses import asdict
from pathlib import Path

import click

from companion.cli import options
from companion.cli.output import say_invitation
from companion.cli.running import running_table
from companion.cli.setup import settings_from
from companion.files.kinds import writing
from companion.files.lock import make_folder
from companion.settings.hotspot import load_hotspot
from companion.web.address import address, invitation
from companion.web.card import render_card
from companion.web.key import TableKey
from hardware.disk import write_whole
from hardware.pi import Pi
from hardware.wifi import HOTSPOT_ADDRESS


@click.command("key")
@click.option("--renew", is_flag=True, help="Make a new key. Phones that have the old one can then only watch.")
@click.option("--card", type=options.PATH, metavar="OUT.html", help="Also write a card of QR codes to print.")
@options.host
@options.port
@options.data
@options.config
@options.as_json
def command(
    renew: bool,
    card: Path | None,
    host: str | None,
    port: int | None,
    data: Path | None,
    config: Path | None,
    as_json: bool,
) -> None:
    """Show the table's address and its QR code, which carry the key."""
    settings = settings_from(config, data=data, host=host, port=port)
    key, web = TableKey(make_folder(settings.data_folder)), settings.web
    if key.warning:
        click.echo(key.warning, err=True)
    running = running_table(settings.data_folder) or web
    host, port = running.host if host is None else web.host, running.port if port is None else web.port
    value = key.renew() if renew else key.value
    say_invitation(as_json, address(host, port), invitation(host, port, value))
    if card:
        wanted, hotspot = settings.network.hotspot, None
        if Pi().model if wanted == "auto" else wanted:
            hotspot = {**asdict(load_hotspot(settings.data_folder)), "address": HOTSPOT_ADDRESS}
        with writing(card):
            write_whole(card, render_card(value, port, hotspot).encode())
        click.echo(f"Wrote {card}. Open it in a browser to print it.", err=as_json)
