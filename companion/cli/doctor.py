from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from companion.appliance.doctor import examine
from companion.appliance.doctor.bundle import write_bundle
from companion.cli import options
from companion.cli.output import say
from companion.cli.setup import settings_from
from hardware.pi import Pi

_COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}


@click.command("doctor")
@click.option("--test-leds", is_flag=True, help="Show a test pattern on the strip, and sound the buzzer.")
@click.option("--bundle", type=options.PATH, metavar="OUT.zip", help="Also write a file to send for help, with no key.")
@click.option("--camera", metavar="SOURCE", help="The camera to try.")
@options.leds
@options.host
@options.port
@options.data
@options.config
@options.as_json
def command(test_leds: bool, bundle: Path | None, as_json: bool, **flags: Any) -> None:
    """Say what works, what does not, and how to mend it.

    The exit status is 1 if anything failed.
    """
    settings = settings_from(**flags)
    findings = []
    for finding in examine(settings, Pi(), test_leds=test_leds):
        result = click.style(f"{finding.result:4}", fg=_COLOURS[finding.result], bold=True)
        mend = f"\n{'':19}Mend: {finding.mend}" if finding.mend else ""
        say(as_json, asdict(finding), f"{result}  {finding.part:12} {finding.text}{mend}")
        findings.append(finding)
    if bundle:
        write_bundle(bundle, findings, settings, Pi())
        click.echo(f"Wrote {bundle}. It has no key, password, picture or game in it.", err=as_json)
    raise click.exceptions.Exit(int(any(finding.result == "fail" for finding in findings)))
