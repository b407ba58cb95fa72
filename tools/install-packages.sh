#!/bin/sh
# Install the Debian packages that a checkout needs, or say which are missing.
set -eu
cd "$(dirname "$0")/.."

if ! grep -Eqs '^VERSION_CODENAME="?(bookworm|trixie)' /etc/os-release; then
    echo "The virtual board needs Debian 12 or 13. On this system, use the Dockerfile:" >&2
    echo "    docker build -t linalg32 . && docker run --rm linalg32 make demo" >&2
    echo "A real board needs neither: add PORT=auto." >&2
    exit 1
fi

wanted="$(cat boards/virtual/debian-packages.txt) ca-certificates git"
wanted="$wanted libeigen3-dev" # the benchmark's peer

missing=
for package in $wanted; do
    status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) || true
    [ "$status" = installed ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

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
