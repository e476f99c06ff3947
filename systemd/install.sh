#!/bin/sh
# Installs Tabletop Companion as a service that starts at power-on. Run it again to upgrade, or after changing the
# LED settings. It never deletes stored games or an existing settings file, and neither do --rollback and --uninstall.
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
POLKIT_RULE=/etc/polkit-1/rules.d/60-$NAME.rules
WIFI_CONF=/etc/NetworkManager/conf.d/$NAME.conf
COMMAND=/usr/local/bin/companion
DATA_COPY=$DATA.before-upgrade
# In memory, so that only a reboot removes it. While it is there, the program keeps the LEDs dark.
REBOOT_NOTE=/run/$NAME.reboot
NO_START="It did not start; see why with: sudo companion doctor"
USAGE="Usage: sudo $0 [--rollback | --uninstall]"

here=$(cd "$(dirname "$0")" && pwd)
source=$(dirname "$here")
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
    if is_installed network-manager; then wanted="$wanted polkitd dnsmasq-base iw"; fi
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
        find pyproject.toml companion hardware calibration systemd -type f ! -name '*.pyc' -exec sha256sum {} + |
            LC_ALL=C sort
    } | sha256sum | cut -c1-12)
    release=$PREFIX/release-$fingerprint
    [ ! -e "$release/complete" ] || return 0
    say "Installing the program (this takes a few minutes)"
    rm -rf "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    cp -R "$here" "$release/systemd"
    # /tmp may be in memory, and a Pi Zero has too little of that.
    TMPDIR=/var/tmp PIP_CONSTRAINT=$release/systemd/constraints.txt "$release/bin/pip" install --quiet --use-pep517 \
        --no-cache-dir --disable-pip-version-check "${source}[pi]" ||
        fail "The program could not be installed. The cause is in pip's message above."
    "$release/bin/python" -c 'import companion.cli.run' || fail "The new version does not start, so it was not put in use."
    sync
    touch "$release/complete"
}

read_settings() {
    if [ ! -e $SETTINGS ]; then
        install -d "$(dirname $SETTINGS)"
        "$release/bin/companion" settings --example >$SETTINGS.new
        mv $SETTINGS.new $SETTINGS
    fi
    needs=$("$release/bin/python" -m companion.appliance.needs $SETTINGS $DATA) ||
        fail "Mend $SETTINGS, then try again."
}

need() { printf '%s\n' "$needs" | sed -n "s/^$1 //p"; }

# Everything that follows from the LED settings.
configure_leds() {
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
}

configure_system() {
    files=$release/systemd
    ln -sfn "$release" $PREFIX/current
    install -m 0755 "$files/companion" $COMMAND
    install -m 0644 "$files/$NAME"*.service "$files/$NAME"*.path $UNITS
    install -D -m 0644 "$files/60-$NAME.rules" $UDEV_RULE
    sed "s/@PORT@/$(need port)/" "$files/avahi.xml" >$AVAHI_SERVICE
    if is_installed network-manager; then
        install -D -m 0644 "$files/polkit.rules" $POLKIT_RULE
        install -D -m 0644 "$files/wifi.conf" $WIFI_CONF
    fi
    configure_leds
    systemctl --quiet enable $NAME.service avahi-daemon.service
}

# Fails if the service does not become ready.
start_service() {
    systemd_is_running || return 0
    say "Starting"
    udevadm control --reload && udevadm trigger --subsystem-match=ws2812-pio-rp1
    if [ -e $WIFI_CONF ] && systemctl --quiet is-active NetworkManager.service; then
        nmcli general reload conf
        # The setting holds from the next connection on, and reconnecting now would cut off whoever is installing.
        for radio in $(iw dev | sed -n 's/^\s*Interface //p'); do iw dev "$radio" set power_save off || true; done
    fi
    systemctl daemon-reload
    systemctl restart $NAME.service
}

stop_service() { if systemd_is_running && [ -e $UNITS/$NAME.service ]; then systemctl stop $NAME.service; fi; }

# A new release may convert the stored games, which the old one could then no longer read.
copy_data() {
    stop_service
    rm -rf $DATA_COPY.new
    if ! cp -a $DATA $DATA_COPY.new; then
        rm -rf $DATA_COPY.new
        if systemd_is_running; then systemctl start $NAME.service; fi
        fail "There is no room for a copy of the games, so the new version was not put in use."
    fi
    rm -rf $DATA_COPY
    mv $DATA_COPY.new $DATA_COPY
}

# Nothing is deleted: what the newer release left is put aside.
restore_data() {
    stop_service
    newer=$(mktemp -d -u $DATA.newer-XXXX)
    mv $DATA "$newer"
    cp -a $DATA_COPY $DATA
    echo "The games are as they were before the upgrade. What the newer version left is in $newer."
}

# A release can be gone back to if it was installed whole, and has its own units and installer.
usable() { if [ -e "$PREFIX/$1/complete" ] && [ -d "$PREFIX/$1/systemd" ]; then readlink "$PREFIX/$1"; fi; }

say_if_reboot() { [ ! -e $REBOOT_NOTE ] || say "The boot settings have changed. To finish: sudo reboot"; }

install_all() {
    install_packages
    make_account
    build_release
    read_settings
    before=$(usable current)
    [ "$before" != "$release" ] || before=
    if [ -e $PREFIX/current ] && [ "$(readlink $PREFIX/current)" != "$release" ]; then copy_data; fi
    configure_system
    if ! start_service; then
        [ -n "$before" ] || fail "$NO_START"
        restore_data
        release=$before
        configure_system
        start_service || fail "$NO_START"
        say_if_reboot
        fail "The new version did not start, so the old one is back in use. See why with: journalctl -u $NAME"
    fi
    [ -z "$before" ] || ln -sfn "$before" $PREFIX/previous
    find $PREFIX -maxdepth 1 -name 'release-*' ! -path "$release" ! -path "$(usable previous)" -exec rm -rf {} +
    say "Installed. Scan this with a phone on the same network:"
    $COMMAND key
    echo "The settings are in $SETTINGS. To check the hardware: sudo companion doctor"
    say_if_reboot
}

rollback() {
    earlier=$(usable previous)
    [ -n "$earlier" ] || fail "There is no earlier version to go back to."
    # Each release is put in use by its own installer.
    [ "$here" = "$earlier/systemd" ] || exec "$earlier/systemd/install.sh" --rollback
    release=$earlier
    read_settings
    configure_system
    rm $PREFIX/previous
    # The games played since the upgrade are kept, unless the older release cannot read them.
    if ! start_service; then
        [ -d $DATA_COPY ] || fail "$NO_START"
        restore_data
        configure_leds
        if ! start_service; then
            stop_service
            rm -rf $DATA
            mv "$newer" $DATA
            systemctl --no-block start $NAME.service
            fail "That did not help, so the newer games were put back. $NO_START"
        fi
    fi
    say "The version from before the last upgrade is back in use. To upgrade again, run the installer."
    say_if_reboot
}

# For request.sh, after the LEDs have been set on a phone.
boot_settings() {
    release=$PREFIX/current
    read_settings
    configure_leds
}

uninstall() {
    if [ -e $UNITS/$NAME.service ]; then
        if systemd_is_running; then systemctl stop $NAME.service "$NAME-*.path"; fi
        systemctl --quiet disable $NAME.service
    fi
    rm -rf $PREFIX $UNITS/$NAME.service.d
    rm -f "$UNITS/$NAME"*.service "$UNITS/$NAME"*.path
    rm -f $UDEV_RULE $AVAHI_SERVICE $NO_AUDIO $POLKIT_RULE $WIFI_CONF $COMMAND
    if command -v nmcli >/dev/null; then nmcli connection delete id $NAME-hotspot >/dev/null 2>&1 || true; fi
    set_config $BOOT/config.txt ""
    set_spi_buffer $BOOT/cmdline.txt ""
    if systemd_is_running; then systemctl daemon-reload; fi
    echo "Uninstalled. The games in $DATA, the user $ACCOUNT who owns them, and $SETTINGS were kept."
}

case "$*" in
"") action=install_all ;;
--rollback) action=rollback ;;
--boot-settings) action=boot_settings ;;
--uninstall) action=uninstall ;;
-h | --help) echo "$USAGE" && exit ;;
*) fail "$USAGE" ;;
esac
check_system
# Python looks in the working directory first, and must find the installed packages rather than the checkout.
cd /
# One at a time, since a phone may ask for new boot settings while this runs.
exec 9>/run/$NAME.lock
flock 9
$action
