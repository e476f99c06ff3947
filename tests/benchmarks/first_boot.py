"""The installer and the hardened unit under real systemd, on an emulated arm64 Debian with simulated Wi-Fi radios.

It needs root, and these packages: qemu-system-arm qemu-utils qemu-user-static binfmt-support mmdebstrap arch-test
device-tree-compiler openssh-client. FOLDER takes 4 GB, and what has been built in it is used again.
"""

import json
import subprocess
import time
from pathlib import Path

import click
import cv2

from companion.simulation.camera import FPS, VirtualCamera
from tests.simulation.trials import fish_trial
from tests.vm.machine import Machine, until

PROJECT = Path(__file__).parents[2]
LAST_RELEASE = "f611075"
UNIT = "tabletop-companion"
DATA, SETTINGS, INSTALL = f"/var/lib/{UNIT}", f"/etc/{UNIT}/settings.toml", "/root/new/systemd/install.sh"
FILMED_TURNS = 6
AWAY = "ip netns exec away"
"""The second radio, which is first a phone and then a router."""


def prepare(folder):
    for made, script in (("base", "base.sh"), ("wheels", "wheels.sh"), ("disk.img", "disk.sh")):
        if not (folder / made).exists():
            subprocess.run([PROJECT / "tests/vm" / script, folder, LAST_RELEASE], check=True)


def write_film(path):
    """The opening of a simulated game. Gives who played each turn."""
    scene = fish_trial(3, ()).scene
    camera, turns = VirtualCamera(scene, speed=None), []
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, scene.stage.mounted.size)
    while len(turns) < FILMED_TURNS or scene.stage.t < turns[-1].shown + 0.6:
        film.write(camera.read().pixels)
        turns = [deed for deed in scene.stage.deeds if deed.kind == "place"][:FILMED_TURNS]
    film.release()
    return [deed.player for deed in turns]


class Story:
    """Each step goes on from the one before."""

    def __init__(self, machine):
        self.box, self.game = machine, None
        self.players = write_film(machine.folder / "film.avi")

    def unit(self, name):
        return self.box.run(f"systemctl show --value --property {name} {UNIT}").strip()

    def until_ready(self):
        until("the unit to be ready", lambda: self.unit("ActiveState") == "active" and self.box.status)

    def until_rebooted(self, reboot):
        before = self.box.run("cat /proc/sys/kernel/random/boot_id")
        reboot()
        until("a reboot", lambda: self.box.run("cat /proc/sys/kernel/random/boot_id") != before)
        self.until_ready()

    def stored_game(self):
        status = self.box.status
        return [(turn["player"], turn["entry"]) for turn in status["turns"]], status["header"]["board"]

    def doctor(self, part, flags=""):
        lines = self.box.run(f"companion doctor --json {flags} 2>/dev/null", check=False).splitlines()
        return next(finding for finding in map(json.loads, lines) if finding["part"] == part)

    def referee_the_film(self):
        self.box.send("new")
        self.box.run(f"""sed -i 's|^source = .*|source = "/opt/film.avi"|' {SETTINGS}; systemctl restart {UNIT}""")
        self.box.run(f"""sed -i 's|^source = .*|source = "auto"|' {SETTINGS}""")
        until("the film's end", lambda: "come to its end" in (self.box.status["camera"]["trouble"] or ""), 1800)
        self.game = self.stored_game()
        assert [player for player, _ in self.game[0]] == self.players, self.game
        assert self.unit("NRestarts") == "0"

    def the_last_release_boots_and_referees_a_film(self):
        self.until_ready()
        self.box.key = json.loads(self.box.run(f"cat {DATA}/key.json"))["key"]
        self.box.run("cat >/opt/film.avi", given=(self.box.folder / "film.avi").read_bytes())
        self.referee_the_film()

    def an_upgrade_keeps_the_game_and_has_the_tested_versions(self):
        files = subprocess.check_output(["git", "ls-files", "-z", ":!tests", ":!docs", ":!tools"], cwd=PROJECT)
        tree = subprocess.check_output(["tar", "-c", "--null", "-T", "-"], input=files, cwd=PROJECT)
        self.box.run("mkdir /root/new; tar -x -C /root/new", given=tree)
        assert "sudo reboot" in self.box.run(INSTALL)
        assert self.stored_game() == self.game
        installed = self.box.run(f"/opt/{UNIT}/current/bin/pip freeze --local --exclude {UNIT}")
        tested = (PROJECT / "systemd/constraints.txt").read_text()
        assert set(installed.lower().replace("_", "-").split()) <= set(tested.lower().replace("_", "-").split())

    def a_second_run_still_asks_for_the_reboot_and_the_strip_stays_dark(self):
        assert "sudo reboot" in self.box.run(INSTALL)
        assert self.doctor("boot")["result"] == "fail"
        assert any("stay dark" in warning for warning in self.box.status["warnings"])

    def a_reboot_from_the_phone_keeps_the_game(self):
        self.until_rebooted(lambda: self.box.send("restart"))
        assert self.stored_game() == self.game
        assert self.doctor("boot")["result"] == "ok"
        # The real rpi-ws281x does not know this board, and there is no SPI to fall back on.
        until("the fall-back", lambda: any("SPI is switched off" in text for text in self.box.status["warnings"]))

    def the_hardened_unit_referees_a_film(self):
        self.referee_the_film()
        process = self.box.run(f"cat /proc/{self.unit('MainPID')}/status").replace("\t", " ")
        assert all(line in process for line in ("NoNewPrivs: 1", "Seccomp: 2", "CapEff: 0000000000000000"))
        assert "Uid: 0 " not in process

    def the_watchdog_restarts_a_frozen_service(self):
        frozen = self.unit("MainPID")
        self.box.run(f"kill -STOP {frozen}")
        until("the watchdog", lambda: self.unit("MainPID") not in ("0", frozen))
        self.until_ready()
        assert "Watchdog timeout" in self.box.run(f"journalctl --boot --unit {UNIT}")
        assert self.stored_game() == self.game

    def the_phone_sets_the_clock_and_the_leds(self):
        later = time.time() + 86_400
        assert self.box.send("set-clock", time=later) == {"set": True}
        until("the new time", lambda: abs(int(self.box.run("date +%s")) - later) < 300, 120)
        self.box.send("set-leds", leds={"count": 300})
        until("the boot settings", lambda: "spidev.bufsiz" in self.box.run("cat /boot/firmware/cmdline.txt"))
        assert self.box.status["panels"]["leds"]["needs_restart"]

    def network(self, state):
        return until(state, lambda: (panel := self.box.status["panels"]["network"])["state"] == state and panel)

    def be_away(self, role, address):
        self.box.run("if [ -e /run/away.pid ]; then kill $(cat /run/away.pid); sleep 3; fi")
        self.box.run("cat >/root/away.conf", given=f"network={{\n{role}\n}}\n".encode())
        self.box.run(f"{AWAY} wpa_supplicant -B -P /run/away.pid -i wlan1 -c /root/away.conf")
        self.box.run(f"{AWAY} ip address flush wlan1; {AWAY} ip address add {address}/24 dev wlan1")

    def with_no_network_a_phone_reaches_it_by_its_hotspot(self):
        self.box.run("ip netns add away; modprobe mac80211_hwsim radios=2; iw phy phy1 set netns name away")
        self.network("hotspot")
        hotspot = self.box.send("show-hotspot")
        self.be_away(f'ssid="{hotspot["name"]}"\npsk="{hotspot["password"]}"', "10.42.0.5")
        fetch = f"{AWAY} curl --silent --max-time 20 http://{hotspot['address']}:8080/api/status"
        assert until("the phone to join", lambda: json.loads(self.box.run(fetch)))["turns"]
        assert "Station" in self.box.run("setpriv --reuid companion iw dev wlan0 station dump")

    def a_network_is_added_after_a_wrong_password(self):
        name = "Ferienhaus: Süd"
        router = f'mode=2\nfrequency=2412\nproto=RSN\nkey_mgmt=WPA-PSK\nssid="{name}"\npsk="the password"'
        self.be_away(router, "192.0.2.1")
        self.box.run(f"{AWAY} dnsmasq --port=0 --interface=wlan1 --dhcp-range=192.0.2.10,192.0.2.20")
        self.box.send("join-network", name=name, password="a wrong one")
        self.network("joining")
        assert "password was not accepted" in (message := self.network("hotspot")["message"]), message
        assert name in [network["name"] for network in self.box.send("list-networks")["networks"]]
        self.box.send("join-network", name=name, password="the password")
        assert self.network("network")["network"] == name
        assert "Power save: off" in self.box.run("iw dev wlan0 get power_save")

    def the_bundle_has_the_log_and_no_key(self):
        self.doctor("boot", "--bundle /tmp/help.zip")
        text = self.box.run("python3 -m zipfile --extract /tmp/help.zip /tmp/help; cat /tmp/help/*")
        secrets = (self.box.key, self.box.send("show-hotspot")["password"], "the password", "█")
        assert "Watchdog timeout" in text
        assert not [secret for secret in secrets if secret in text]

    def a_rollback_keeps_the_game(self):
        self.box.run(f"{INSTALL} --rollback")
        assert "0.1.0" in self.box.run("companion --version")
        assert self.stored_game() == self.game

    def an_upgrade_that_spoils_the_data_and_does_not_start_is_undone(self):
        """The release that was rolled back is still there, so it is broken in place and not built again."""
        broken = f"""#!/bin/sh\necho '{{"version": 99}}' >{DATA}/key.json\nexit 1\n"""
        newest = f"$(ls -dt /opt/{UNIT}/release-*/complete | head -1)"
        self.box.run(f"cat >$(dirname {newest})/bin/companion", given=broken.encode())
        assert "old one is back in use" in (said := self.box.run(INSTALL, check=False)), said
        assert self.stored_game() == self.game

    def it_switches_itself_off(self):
        self.box.send("shut-down")
        assert self.box.qemu.wait(600) == 0


STEPS = (
    Story.the_last_release_boots_and_referees_a_film,
    Story.an_upgrade_keeps_the_game_and_has_the_tested_versions,
    Story.a_second_run_still_asks_for_the_reboot_and_the_strip_stays_dark,
    Story.a_reboot_from_the_phone_keeps_the_game,
    Story.the_hardened_unit_referees_a_film,
    Story.the_watchdog_restarts_a_frozen_service,
    Story.the_phone_sets_the_clock_and_the_leds,
    Story.with_no_network_a_phone_reaches_it_by_its_hotspot,
    Story.a_network_is_added_after_a_wrong_password,
    Story.the_bundle_has_the_log_and_no_key,
    Story.a_rollback_keeps_the_game,
    Story.an_upgrade_that_spoils_the_data_and_does_not_start_is_undone,
    Story.it_switches_itself_off,
)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
def main(folder):
    prepare(folder)
    with Machine(folder) as machine:
        story = Story(machine)
        for step in STEPS:
            began = time.monotonic()
            try:
                step(story)
            except Exception:
                (folder / "journal.log").write_text(machine.run("journalctl --boot", check=False))
                print(f"FAILED  {step.__name__.replace('_', ' ')}; see {folder / 'journal.log'}")
                raise
            print(f"ok {time.monotonic() - began:5.0f} s  {step.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    main()
