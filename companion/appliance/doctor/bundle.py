"""A zip file to send to whoever is helping. It has no key, password, picture, game or player's name."""

import io
import json
import platform
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

from calibration import saved
from companion.appliance.doctor.finding import Finding
from companion.appliance.doctor.programs import output_of
from companion.files.kinds import writing
from companion.settings import NAME, Settings
from hardware.disk import write_whole
from hardware.pi import Pi

VERSION = 1
_HIDDEN = "(hidden)"
_PROGRAMS = {
    "log.txt": ("journalctl", "--no-pager", "--lines=2000", f"--unit={NAME}*"),
    "service.txt": ("systemctl", "--no-pager", "--lines=0", "status", NAME),
    "cameras.txt": ("rpicam-vid", "--list-cameras"),
    "network.txt": ("nmcli", "--fields", "DEVICE,TYPE,STATE", "device", "status"),
}
_SYSTEM_FILES = ("boot/firmware/config.txt", "boot/firmware/cmdline.txt", "etc/os-release", "proc/meminfo")
_SECRETS = {"key.json": "key", "hotspot.json": "password"}
_QR_CODE = re.compile(r"^.*[▀▄█].*\n?", re.MULTILINE)
# A password may have a space in it, so an address takes the rest of its line.
_ADDRESS = re.compile(r"\b[a-z]+://.*", re.IGNORECASE)
_HOST = re.compile(r"([\w.-]+|\[[\w:.%]+\])(:\d+)?(?=[/?#]|$)")
_KEY = re.compile(r"(?<=key=)[\w-]+")  # Earlier keys are in the log too.


def write_bundle(path: Path, findings: Iterable[Finding], settings: Settings, pi: Pi) -> None:
    folder, secrets = settings.data_folder, _secrets(settings)
    about = {
        "version": VERSION,
        "model": pi.model,
        "system": platform.platform(),
        "python": platform.python_version(),
        "packages": {package.name: package.version for package in metadata.distributions()},
        "findings": list(map(asdict, findings)),
        "settings": settings.model_dump(),
    }
    texts = {name: output_of(words) for name, words in _PROGRAMS.items()}
    texts |= {Path(name).name: pi.text(name) for name in _SYSTEM_FILES}
    with suppress(OSError):
        texts[saved.FILE_NAME] = (folder / saved.FILE_NAME).read_text(errors="replace")
    texts = _cleaned(texts, secrets)
    texts["bundle.json"] = json.dumps(_cleaned(about, secrets), indent=1, ensure_ascii=False)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in texts.items():
            if text:
                bundle.writestr(name, text.encode(errors="replace"))
    with writing(path):
        write_whole(path, packed.getvalue())


def _cleaned(value: Any, secrets: list[str]) -> Any:
    """Removes secrets from every string, and the QR codes in the log, which contain the key."""
    if isinstance(value, dict):
        return {key: _cleaned(each, secrets) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(each, secrets) for each in value]
    if not isinstance(value, str):
        return value
    text = _ADDRESS.sub(lambda address: _bare(address[0]), _QR_CODE.sub("", value))
    for secret in secrets:
        text = text.replace(secret, _HIDDEN)
    return _KEY.sub(_HIDDEN, text)


def _bare(address: str) -> str:
    """Its scheme, host and port. An @ may end a login or lie in the path; where both could be, the host goes too."""
    scheme, _, rest = address.partition("://")
    starts = [0, *(at.end() for at in re.finditer("@", rest))]
    hosts = [host[0] for start in starts if (host := _HOST.match(rest, start))]
    return f"{scheme}://{hosts[0] if len(hosts) == 1 else _HIDDEN}"


def _secrets(settings: Settings) -> list[str]:
    found = []
    for name, key in _SECRETS.items():
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            found.append(json.loads((settings.data_folder / name).read_bytes())[key])
    source = settings.camera.source
    if "://" not in source and re.search("[@?=]", source):  # an address that lacks its scheme
        found.append(source)
    elif "://" in source and _bare(source).endswith(_HIDDEN):  # Messages may name part of its login as the host.
        found.append(re.split("[/?#]", source.partition("://")[2])[0].rpartition("@")[2])
    return [secret for secret in found if secret and isinstance(secret, str)]
