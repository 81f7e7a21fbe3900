#!/bin/bash
# Proves what can be proved without a Pi, on Debian. Installs the packages that it needs, so it may ask for sudo.
#   tests/proof/run.sh          the sketch in simavr, and the unit under systemd-analyze
#   tests/proof/run.sh arm64    the installer, `kiosk read` and `kiosk demo` on an emulated Cortex-A72
set -euo pipefail
cd "$(dirname "$0")/../.."

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

need() {
    dpkg --status "$@" &>/dev/null && return
    as_root apt-get -o DPkg::Lock::Timeout=300 update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "$@"
}

case "$*" in
    "")
        need gcc libc6-dev gcc-avr avr-libc arduino-core-avr simavr libsimavr-dev libelf-dev systemd shellcheck
        shellcheck systemd/install.sh systemd/kiosk-doctor tests/proof/*.sh
        .venv/bin/pytest tests/proof/prove_*.py
        ;;
    arm64)
        need debootstrap debian-archive-keyring proot qemu-user-static
        as_root tests/proof/arm64.sh
        ;;
    *)
        echo "usage: $0 [arm64]" >&2
        exit 2
        ;;
esac
