#!/bin/sh
# Fetches the libraries of this release and of COMMIT for arm64 into FOLDER/wheels, so the emulator needs no network.
set -eu
wheels=${1:?Usage: $0 FOLDER COMMIT}/wheels
commit=${2:?Usage: $0 FOLDER COMMIT}
project=$(cd "$(dirname "$0")/../.." && pwd)
download() { xargs "$project/.venv/bin/pip" download --quiet --dest "$wheels" "$@"; }

rm -rf "$wheels"
mkdir -p "$wheels"
# These two have no wheels, and are compiled by the installer as on a Pi.
compiled='^(rpi-ws281x|spidev)=='
grep -E "$compiled" "$project/systemd/constraints.txt" | download --no-deps --use-pep517 --no-binary rpi-ws281x,spidev
for_arm64() {
    grep -vE "^#|$compiled" |
        download --python-version 3.13 --only-binary :all: --platform manylinux2014_aarch64 \
            --platform manylinux_2_26_aarch64 --platform manylinux_2_27_aarch64 --platform manylinux_2_28_aarch64 wheel
}
for_arm64 <"$project/systemd/constraints.txt"
git -C "$project" show "$commit:systemd/constraints.txt" | for_arm64
