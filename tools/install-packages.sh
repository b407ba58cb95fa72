#!/bin/sh
# Install the Debian packages that a checkout needs, or say which are missing.
set -eu
cd "$(dirname "$0")/.."

wanted="$(cat boards/virtual/debian-packages.txt) ca-certificates git python3 python3-venv"
wanted="$wanted libeigen3-dev" # the benchmark's peer

missing=
for package in $wanted; do
    status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) || true
    [ "$status" = installed ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if ! grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "The virtual board is built with Debian 12's packages, and these are missing:$missing" >&2
    echo "Use Debian 12, in a container if you like, or a real board with PORT=..." >&2
    exit 1
fi

as_root=
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get update && apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
echo "Installing$missing"
$as_root apt-get -qq update
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $missing
