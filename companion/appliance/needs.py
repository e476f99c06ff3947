"""Run by the installer to learn what the system must provide: prints one `kind value` a line."""

import sys
from pathlib import Path

from companion.appliance.boot import boot_needs
from companion.referee.plain import BadInput
from companion.settings import load_settings
from companion.settings.chosen import with_choices
from hardware.pi import Pi


def main(settings_file: str, data: str) -> None:
    try:
        settings = load_settings(Path(settings_file))
    except BadInput as fault:
        sys.exit(str(fault))
    needs = boot_needs(with_choices(settings.leds, Path(data)), Pi())
    print("port", settings.web.port)
    for line in needs.config:
        print("config", line)
    if needs.spi_buffer:
        print("spi-buffer", needs.spi_buffer)
    if needs.root:
        print("root yes")


if __name__ == "__main__":
    main(*sys.argv[1:])
