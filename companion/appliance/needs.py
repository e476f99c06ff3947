"""Run by the installer with the settings file: prints what the system must provide, one `kind value` a line."""

import sys
from pathlib import Path

from companion.appliance.boot import boot_needs
from companion.referee.plain import BadInput
from companion.settings import load_settings
from hardware.pi import Pi


def main(settings_file: str, root: str = "/") -> None:
    try:
        settings = load_settings(Path(settings_file))
    except BadInput as fault:
        sys.exit(str(fault))
    needs = boot_needs(settings.leds, Pi(Path(root)))
    print("port", settings.web.port)
    for line in needs.config:
        print("config", line)
    if needs.spi_buffer:
        print("spi-buffer", needs.spi_buffer)
    if needs.root:
        print("root yes")


if __name__ == "__main__":
    main(*sys.argv[1:])
