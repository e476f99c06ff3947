"""Wi-Fi through NetworkManager's `nmcli`: what the computer is connected to, a hotspot, and joining a network."""

import os
import re
import subprocess
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from gettext import gettext

HOTSPOT_ADDRESS = "10.42.0.1"
HOTSPOT_PROFILE = "tabletop-companion-hotspot"
JOINED_PREFIX = "tabletop-companion: "
"""Starts the name of each profile that we make, so that we replace only our own."""
MIXED_ROUTER = gettext(
    "Check the password. If it is right, set the router to WPA2 only: some Pis cannot join one that offers WPA3 too."
)
_ACTIVATE_SECONDS = 60
_NO_SUCH_THING = 10
_UNUSABLE = ("unavailable", "unmanaged")
_FIELD = re.compile(r"((?:\\.|[^\\:])*):")

Run = Callable[[Sequence[str]], "subprocess.CompletedProcess[str]"]


class WifiError(Exception):
    """The message is one plain sentence."""


@dataclass(frozen=True)
class Link:
    """`network` names the wired or wireless connection that is up, if any; the hotspot is none."""

    radio: str | None
    """The Wi-Fi device, if there is one that can be used."""
    network: str | None
    hotspot: bool
    connecting: bool


@dataclass(frozen=True)
class Network:
    name: str
    signal: int
    security: str
    """Such as "WPA2 WPA3"; empty for an open one."""


def run_program(words: Sequence[str]) -> "subprocess.CompletedProcess[str]":
    # C.UTF-8 gives English states and leaves the networks' names as they are.
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.run(
        words,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=environment,
        timeout=_ACTIVATE_SECONDS + 30,
        check=False,
    )


class Wifi:
    """Every method may take seconds, and raises WifiError."""

    def __init__(self, run: Run = run_program) -> None:
        self._run = run

    def link(self) -> Link:
        rows = self._table("DEVICE,TYPE,STATE,CONNECTION", "device", "status")
        devices = [row for row in rows if row[1] in ("wifi", "ethernet")]
        radios = [name for name, kind, state, _ in devices if kind == "wifi" and state not in _UNUSABLE]
        up = {profile: kind for _, kind, state, profile in devices if state.startswith("connected")}
        names = (self._name(each) if kind == "wifi" else each for each, kind in up.items() if each != HOTSPOT_PROFILE)
        connecting = any(kind == "wifi" and state.startswith("connecting") for _, kind, state, _ in devices)
        return Link(radios[0] if radios else None, next(names, None), HOTSPOT_PROFILE in up, connecting)

    def knows_a_network(self) -> bool:
        return any(name != HOTSPOT_PROFILE for name, _ in self._profiles())

    def scan(self, radio: str) -> list[Network]:
        """The strongest first, and each name once. A radio that is a hotspot sees little or nothing."""
        rows = self._table("SSID,SIGNAL,SECURITY", "device", "wifi", "list", "ifname", radio)
        found = [Network(name, int(signal), security.strip("- ")) for name, signal, security in rows if name]
        strongest = {network.name: network for network in sorted(found, key=lambda network: network.signal)}
        return sorted(strongest.values(), key=lambda network: -network.signal)

    def has_guests(self, radio: str) -> bool:
        """Whether a phone is on the hotspot. If that cannot be told, we take it that one is."""
        try:
            result = self._run(["iw", "dev", radio, "station", "dump"])
        except (OSError, subprocess.TimeoutExpired):
            return True
        return result.returncode != 0 or "Station" in result.stdout

    def open_hotspot(self, radio: str, name: str, password: str) -> None:
        """The profile is never saved, so every boot begins by looking for known networks."""
        self.close_hotspot()
        properties = {
            "connection.autoconnect": "no",
            "wifi.mode": "ap",
            "wifi.band": "bg",  # which every Pi and every phone has
            "wifi-sec.key-mgmt": "wpa-psk",
            "wifi-sec.psk": password,
            "wifi-sec.proto": "rsn",
            "wifi-sec.pairwise": "ccmp",
            "wifi-sec.group": "ccmp",
            "wifi-sec.pmf": "disable",  # not every Pi's radio has it as a hotspot
            "ipv4.method": "shared",
            "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
            "ipv6.method": "disabled",
        }
        self._activate(radio, HOTSPOT_PROFILE, name, properties, save=False)

    def close_hotspot(self) -> None:
        """NetworkManager then looks for a known network by itself."""
        self._nmcli("connection", "delete", "id", HOTSPOT_PROFILE, tolerated=_NO_SUCH_THING)

    def join(self, radio: str, name: str, password: str, seen: Network | None) -> None:
        """A network that cannot be joined is not kept, and what was known of it before stays."""
        properties = {"wifi.hidden": "no" if seen else "yes"}
        if password:
            only_wpa3 = seen is not None and seen.security == "WPA3"
            properties |= {"wifi-sec.key-mgmt": "sae" if only_wpa3 else "wpa-psk", "wifi-sec.psk": password}
        earlier = [identity for profile, identity in self._profiles() if profile == JOINED_PREFIX + name]
        try:
            self._activate(radio, JOINED_PREFIX + name, name, properties, save=True)
        except WifiError as error:
            if seen and {"WPA2", "WPA3"} <= set(seen.security.split()):
                raise WifiError(MIXED_ROUTER) from error
            raise
        for identity in earlier:
            self._nmcli("connection", "delete", "uuid", identity, tolerated=_NO_SUCH_THING)

    def _activate(self, radio: str, profile: str, name: str, properties: dict[str, str], *, save: bool) -> None:
        identity = str(uuid.uuid4())
        named = {"connection.id": profile, "connection.uuid": identity, "wifi.ssid": name}
        words = [word for pair in (named | properties).items() for word in pair]
        self._nmcli("connection", "add", "save", "yes" if save else "no", "type", "wifi", "ifname", radio, *words)
        try:
            self._nmcli("--wait", str(_ACTIVATE_SECONDS), "connection", "up", "uuid", identity)
        except WifiError:
            with suppress(WifiError):
                self._nmcli("connection", "delete", "uuid", identity)
            raise

    def _name(self, profile: str) -> str:
        """A profile need not be named after its network: Raspberry Pi Imager's is "preconfigured"."""
        asked = ("--escape", "no", "--get-values", "802-11-wireless.ssid", "connection", "show", "id", profile)
        return self._nmcli(*asked, tolerated=_NO_SUCH_THING).partition("\n")[0] or profile

    def _profiles(self) -> list[tuple[str, str]]:
        rows = self._table("NAME,UUID,TYPE", "connection", "show")
        return [(name, identity) for name, identity, kind in rows if kind == "802-11-wireless"]

    def _table(self, fields: str, *words: str) -> list[list[str]]:
        """Terse output has a colon between fields, and a backslash before any colon or backslash within one."""
        lines = self._nmcli("--terse", "--fields", fields, *words).split("\n")
        rows = [[re.sub(r"\\(.)", r"\1", field) for field in _FIELD.findall(f"{line}:")] for line in lines]
        return [row for row in rows if len(row) == fields.count(",") + 1]

    def _nmcli(self, *words: str, tolerated: int = 0) -> str:
        try:
            result = self._run(["nmcli", *words])
        except OSError as error:
            raise WifiError("NetworkManager is not installed.") from error
        except subprocess.TimeoutExpired:
            raise WifiError("NetworkManager does not answer.") from None  # The cause would show the password.
        if result.returncode not in (0, tolerated):
            raise WifiError(_explain(result.returncode, result.stderr))
        return result.stdout


def _explain(status: int, said: str) -> str:
    if "secrets were required" in said.lower():
        return gettext("The password was not accepted.")
    if "network could not be found" in said.lower():
        return gettext("The network was not found.")
    if status == 3:
        return gettext("The network did not answer in time.")
    errors = [line.removeprefix("Error: ") for line in said.splitlines() if line.startswith("Error: ")]
    return f"NetworkManager says: {(errors[0] if errors else f'error {status}').rstrip('.')}."
