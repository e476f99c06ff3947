#!/bin/sh
# Installs Tabletop Companion as a service that starts at power-on. Run it again to upgrade, or after changing the
# LED settings. It never touches stored games or an existing settings file, and neither does --uninstall.
set -eu
umask 022

NAME=tabletop-companion
ACCOUNT=companion
PREFIX=/opt/$NAME
DATA=/var/lib/$NAME
SETTINGS=/etc/$NAME/settings.toml
UNITS=/etc/systemd/system
BOOT=/boot/firmware
UDEV_RULE=/etc/udev/rules.d/60-$NAME.rules
AVAHI_SERVICE=/etc/avahi/services/$NAME.service
NO_AUDIO=/etc/modprobe.d/$NAME.conf
COMMAND=/usr/local/bin/companion

here=$(cd "$(dirname "$0")" && pwd)
source=$(dirname "$here")
reboot=no
# shellcheck source-path=SCRIPTDIR source=boot.sh
. "$here/boot.sh"

say() { printf '\n== %s\n' "$1"; }
fail() { echo "$1" >&2; exit 2; }
systemd_is_running() { [ -d /run/systemd/system ]; }
is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
is_available() { apt-cache policy "$1" 2>/dev/null | grep -q 'Candidate: [0-9]'; }

check_system() {
    [ "$(id -u)" -eq 0 ] || fail "Run this with sudo."
    command -v apt-get >/dev/null || fail "The installer needs Raspberry Pi OS or Debian."
    case $(dpkg --print-architecture) in
    arm64 | amd64) ;;
    *) fail "OpenCV needs a 64-bit system; write Raspberry Pi OS Lite (64-bit) to the card." ;;
    esac
}

install_packages() {
    wanted="python3-venv python3-dev gcc libc6-dev avahi-daemon"
    # Only Raspberry Pi's archive has these. lgpio must come from there: pip has none for Python 3.13.
    pi_only="python3-lgpio python3-gpiozero rpicam-apps-lite"
    missing=
    for package in $wanted; do is_installed "$package" || missing="$missing $package"; done
    [ -z "$missing" ] || apt-get update
    if is_available python3-lgpio; then
        for package in $pi_only; do
            if ! is_installed "$package" && is_available "$package"; then missing="$missing $package"; fi
        done
    fi
    if [ -n "$missing" ]; then
        say "Installing system packages"
        # shellcheck disable=SC2086
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
    fi
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is needed; use Bookworm or Trixie."
}

make_account() {
    getent passwd $ACCOUNT >/dev/null ||
        useradd --system --user-group --home-dir $DATA --no-create-home --shell /usr/sbin/nologin $ACCOUNT
    for group in video gpio spi; do
        getent group $group >/dev/null || groupadd --system $group
        usermod --append --groups $group $ACCOUNT
    done
    [ -d $DATA ] || install -d -m 0750 -o $ACCOUNT -g $ACCOUNT $DATA
}

# Each version gets a folder of its own, so a failed upgrade leaves the old one running.
build_release() {
    fingerprint=$(cd "$source" && {
        /usr/bin/python3 --version
        find pyproject.toml companion hardware calibration -type f ! -name '*.pyc' -exec sha256sum {} + | LC_ALL=C sort
    } | sha256sum | cut -c1-12)
    release=$PREFIX/release-$fingerprint
    [ ! -e "$release/complete" ] || return 0
    say "Installing the program (this takes a few minutes)"
    rm -rf "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    # /tmp may be in memory, and a Pi Zero has too little of that.
    TMPDIR=/var/tmp "$release/bin/pip" install --quiet --use-pep517 --no-cache-dir --disable-pip-version-check \
        "${source}[pi]" ||
        fail "The program could not be installed; check the network and the free space, then try again."
    "$release/bin/python" -c 'import companion.cli.run' || fail "The new version does not start, so it was not put in use."
    touch "$release/complete"
}

read_settings() {
    if [ ! -e $SETTINGS ]; then
        install -d "$(dirname $SETTINGS)"
        "$release/bin/companion" settings --example >$SETTINGS.new
        mv $SETTINGS.new $SETTINGS
    fi
    needs=$("$release/bin/python" -m companion.appliance.needs $SETTINGS) || fail "Mend $SETTINGS, then try again."
}

need() { printf '%s\n' "$needs" | sed -n "s/^$1 //p"; }

configure_system() {
    ln -sfn "$release" $PREFIX/current
    install -m 0755 "$here/companion" $COMMAND
    install -m 0644 "$here/$NAME.service" "$here/$NAME-shutdown.path" "$here/$NAME-shutdown.service" $UNITS
    install -D -m 0644 "$here/60-$NAME.rules" $UDEV_RULE
    sed "s/@PORT@/$(need port)/" "$here/avahi.xml" >$AVAHI_SERVICE
    set_config $BOOT/config.txt "$(need config)"
    set_spi_buffer $BOOT/cmdline.txt "$(need spi-buffer)"
    rm -f $UNITS/$NAME.service.d/root.conf $NO_AUDIO
    owner=$ACCOUNT
    if [ -n "$(need root)" ]; then
        owner=root
        install -D -m 0644 "$here/root.conf" $UNITS/$NAME.service.d/root.conf
    fi
    if need config | grep -q audio=off; then
        mkdir -p "$(dirname $NO_AUDIO)"
        echo "blacklist snd_bcm2835" >$NO_AUDIO
    fi
    chown -R "$owner:$ACCOUNT" $DATA
    systemctl --quiet enable $NAME.service avahi-daemon.service
}

start_service() {
    systemd_is_running || return 0
    say "Starting"
    systemctl daemon-reload
    udevadm control --reload && udevadm trigger --subsystem-match=ws2812-pio-rp1
    # With the LEDs' new boot settings not yet in force, the strip could light up full white.
    if [ $reboot = yes ]; then
        systemctl stop $NAME.service
    else
        systemctl restart $NAME.service || fail "It did not start; see why with: sudo companion doctor"
    fi
}

install_all() {
    check_system
    # Python looks in the working directory first, and must find the installed packages rather than the checkout.
    cd /
    install_packages
    make_account
    build_release
    read_settings
    configure_system
    start_service
    find $PREFIX -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
    say "Installed. Scan this with a phone on the same network:"
    $COMMAND key
    echo "The settings are in $SETTINGS. To check the hardware: sudo companion doctor"
    [ $reboot = no ] || say "The boot settings have changed. To finish: sudo reboot"
}

uninstall() {
    check_system
    if [ -e $UNITS/$NAME.service ]; then
        if systemd_is_running; then systemctl stop $NAME.service $NAME-shutdown.path; fi
        systemctl --quiet disable $NAME.service
    fi
    rm -rf $PREFIX $UNITS/$NAME.service.d
    rm -f $UNITS/$NAME.service $UNITS/$NAME-shutdown.path $UNITS/$NAME-shutdown.service
    rm -f $UDEV_RULE $AVAHI_SERVICE $NO_AUDIO $COMMAND
    set_config $BOOT/config.txt ""
    set_spi_buffer $BOOT/cmdline.txt ""
    if systemd_is_running; then systemctl daemon-reload; fi
    echo "Uninstalled. The games in $DATA, the user $ACCOUNT who owns them, and $SETTINGS were kept."
}

case "$*" in
"") install_all ;;
--uninstall) uninstall ;;
-h | --help) echo "Usage: sudo $0 [--uninstall]" ;;
*) fail "Usage: sudo $0 [--uninstall]" ;;
esac
