"""Stands in for NetworkManager behind `nmcli`, and for `iw`.

Its grammar, states and exit codes are those of nmcli(1), and its properties those of nm-settings-nmcli(5). It refuses
whatever else it is given. `./run bench first_boot` runs the same code against the real one.
"""

import subprocess

PROPERTIES = {
    "connection.id": None,
    "connection.uuid": None,
    "connection.autoconnect": {"yes", "no"},
    "wifi.ssid": None,
    "wifi.mode": {"infrastructure", "ap"},
    "wifi.band": {"a", "bg"},
    "wifi.hidden": {"yes", "no"},
    "wifi-sec.key-mgmt": {"wpa-psk", "sae"},
    "wifi-sec.psk": None,
    "wifi-sec.proto": {"wpa", "rsn"},
    "wifi-sec.pairwise": {"tkip", "ccmp"},
    "wifi-sec.group": {"tkip", "ccmp"},
    "wifi-sec.pmf": {"default", "disable", "optional", "required"},
    "ipv4.method": {"auto", "shared"},
    "ipv4.addresses": None,
    "ipv6.method": {"auto", "disabled"},
}
BAD_USE, ACTIVATION_FAILED, NOT_RUNNING, NO_SUCH_THING = 2, 4, 8, 10


class Refused(Exception):
    pass


class NetworkManager:
    def __init__(self):
        self.routers = {}
        """The password and the security of each network in reach, by its name."""
        self.profiles, self.active = [], None
        self.radio, self.cable, self.guests, self.running, self.slow = True, False, 0, True, False

    def know(self, name, password):
        """As Raspberry Pi Imager leaves it."""
        profile = {"connection.id": "preconfigured", "connection.uuid": "0", "wifi.ssid": name, "saved": True}
        self.profiles.append(profile | {"wifi-sec.key-mgmt": "wpa-psk", "wifi-sec.psk": password})

    @property
    def hotspot(self):
        return self.active if self.active and self.active.get("wifi.mode") == "ap" else None

    def __call__(self, words):
        try:
            return subprocess.CompletedProcess(words, 0, self._answer(list(words)), "")
        except Refused as refusal:
            return subprocess.CompletedProcess(words, refusal.args[0], "", f"Error: {refusal.args[1]}\n")

    def _answer(self, words):
        if words == ["iw", "dev", "wlan0", "station", "dump"]:
            return "Station 02:00:00:00:01:00 (on wlan0)\n" * (self.guests if self.hotspot else bool(self.active))
        if not self.running:
            raise Refused(NOT_RUNNING, "NetworkManager is not running.")
        match words:
            case ["nmcli", "--terse", "--fields", fields, *asked]:
                rows = [[str(row[field]) for field in fields.split(",")] for row in self._rows(asked)]
                escaped = [[field.replace("\\", "\\\\").replace(":", "\\:") for field in row] for row in rows]
                return "".join(":".join(row) + "\n" for row in escaped)
            case ["nmcli", "--escape", "no", "--get-values", "802-11-wireless.ssid", "connection", "show", "id", name]:
                return "".join(profile["wifi.ssid"] + "\n" for profile in self._find("id", name))
            case ["nmcli", "connection", "add", "save", "yes" | "no" as save, "type", "wifi", "ifname", "wlan0", *rest]:
                self._add(dict(zip(rest[::2], rest[1::2], strict=True)), save == "yes")
            case ["nmcli", "--wait", seconds, "connection", "up", "uuid", identity] if seconds.isdecimal():
                self._up(self._find("uuid", identity)[0])
            case ["nmcli", "connection", "delete", "id" | "uuid" as key, value]:
                for profile in self._find(key, value):
                    self.profiles.remove(profile)
                    self.active = None if self.active is profile else self.active
            case _:
                raise AssertionError(words)
        return ""

    def _rows(self, asked):
        match asked:
            case ["device", "status"]:
                self._connect_by_itself()
                idle = "connecting (configuring)" if self.slow else "disconnected"
                state = "unavailable" if not self.radio else "connected" if self.active else idle
                devices = [
                    ("wlan0", "wifi", state, self.active["connection.id"] if self.active else ""),
                    ("eth0", "ethernet", *(("connected", "Wired connection 1") if self.cable else ("unavailable", ""))),
                    ("lo", "loopback", "connected (externally)", "lo"),
                    ("p2p-dev-wlan0", "wifi-p2p", "disconnected", ""),
                ]
                return [dict(zip(("DEVICE", "TYPE", "STATE", "CONNECTION"), each, strict=True)) for each in devices]
            case ["connection", "show"]:
                kind = "802-11-wireless"
                return [{"NAME": p["connection.id"], "UUID": p["connection.uuid"], "TYPE": kind} for p in self.profiles]
            case ["device", "wifi", "list", "ifname", "wlan0"]:
                # Each is seen on two bands, beside one that hides its name.
                seen = [("", (None, "WPA2")), *self.routers.items()] * (not self.hotspot)
                return [{"SSID": n, "SIGNAL": level, "SECURITY": kind} for n, (_, kind) in seen for level in (70, 40)]
        raise AssertionError(asked)

    def _add(self, profile, saved):
        for name, value in profile.items():
            assert PROPERTIES[name] is None or value in PROPERTIES[name]
        if "wifi-sec.psk" in profile and not 8 <= len(profile["wifi-sec.psk"]) <= 64:
            raise Refused(BAD_USE, "802-11-wireless-security.psk: property is invalid")
        self.profiles.append(profile | {"saved": saved})

    def _find(self, key, value):
        if found := [profile for profile in self.profiles if profile[f"connection.{key}"] == value]:
            return found
        raise Refused(NO_SUCH_THING, f"unknown connection '{value}'.")

    def _up(self, profile):
        self.active = None
        if fault := profile.get("wifi.mode") != "ap" and self._why_not(profile):
            raise Refused(ACTIVATION_FAILED, f"Connection activation failed: {fault}")
        self.active = profile

    def _why_not(self, profile):
        if profile["wifi.ssid"] not in self.routers:
            return "The Wi-Fi network could not be found"
        password, security = self.routers[profile["wifi.ssid"]]
        fits = profile.get("wifi-sec.psk", "") == password
        if not fits or (security == "WPA3" and profile["wifi-sec.key-mgmt"] != "sae"):
            return "Secrets were required, but not provided"
        return None

    def _connect_by_itself(self):
        if self.active and not self.hotspot and self._why_not(self.active):
            self.active = None
        willing = (each for each in self.profiles if each.get("connection.autoconnect") != "no")
        if self.radio and not self.slow:
            self.active = self.active or next((each for each in willing if not self._why_not(each)), None)
