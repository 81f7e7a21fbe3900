#!/bin/bash
# Installs the kiosk in a fresh arm64 Debian Trixie, emulated as a Pi 4's Cortex-A72, and runs it there.
# Set KIOSK_ARM64_ROOT to a folder to keep that system between runs.
set -euo pipefail

project=$(realpath "$(dirname "$0")/../..")
root=${KIOSK_ARM64_ROOT:-}
if [[ -z $root ]]; then
    root=$(mktemp -d)
    chmod 755 "$root"
    trap 'rm -rf --one-file-system "$root"' EXIT
fi

debian_mirror() {
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format '$(LABEL) $(REPO_URI)' | awk '$1 == "Debian" && !found++ { print $2 }'
}

# Bookworm's proot doesn't translate the paths of statx and faccessat2, so it can't be the one to hide
# this machine's files. It runs inside a real chroot, and only starts qemu for each program.
add_emulator() {
    [[ ! -L $root/proc ]] || rm "$root/proc"  # In a container, debootstrap links it to the real one.
    mkdir -p "$root/emulator" "$root/proc"
    ldd "$(command -v proot)" | grep -o '/[^ ]*' | xargs cp --dereference --target-directory="$root/emulator"
    ln -sf "$(cd "$root/emulator" && echo ld-linux*)" "$root/emulator/loader"
    cp "$(command -v proot)" "$(command -v qemu-aarch64-static)" "$root/emulator/"
    cp "$project/tests/proof/cpuinfo" "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/emulator/"
    ln -sf /usr/bin/true "$root/usr/sbin/systemd-tmpfiles"  # It crashes proot, and the kiosk doesn't use it.
    mkdir -p "$root/sys/devices/system/cpu"
    echo 0-3 | tee "$root"/sys/devices/system/cpu/{possible,present} >/dev/null
    cp --dereference /etc/resolv.conf /etc/hosts "$root/etc/"
}

# Runs a command as a user of the emulated system. onnxruntime crashes unless /proc/cpuinfo is an Arm one's.
as_user() {
    local ids=0:0
    [[ $1 == root ]] || ids=$(grep "^$1:" "$root/etc/passwd" | cut -d: -f3,4)
    shift
    echo "== $*"
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount --pid --ipc --uts --fork --kill-child sh -ec '
        mount -t proc proc "$0/proc"
        mount --bind "$0/emulator/cpuinfo" "$0/proc/cpuinfo"
        exec "$@"' "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/tmp LANG=C.UTF-8 QEMU_CPU=cortex-a72 \
        PYTHONFAULTHANDLER=1 ORT_DISABLE_TELEMETRY=1 \
        "PIP_CERT=/emulator/$(basename "${PIP_CERT:-ca-certificates.crt}")" \
        ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} \
        chroot --userspec="$ids" "$root" /emulator/loader --library-path /emulator \
        /emulator/proot -q /emulator/qemu-aarch64-static -w / "$@"
}

if [[ ! -x $root/usr/bin/systemctl || -d $root/debootstrap ]]; then
    mirror=$(debian_mirror)
    debootstrap --foreign --arch=arm64 --variant=minbase --include=systemd trixie "$root" ${mirror:+"$mirror"}
    add_emulator
    as_user root /bin/sh /debootstrap/debootstrap --second-stage
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
    # proot can start programs only for the user that started it, and apt checks signatures as another.
    echo 'APT::Sandbox::User "root";' >"$root/etc/apt/apt.conf.d/scratch"
fi

rm -rf "$root/project"
mkdir "$root/project"
tar -C "$project" --exclude='./.*' --exclude=__pycache__ -c . | tar -C "$root/project" -x
[[ $(as_user root uname -m) == *aarch64 ]]
as_user root /project/systemd/install.sh
as_user root systemctl is-enabled kiosk.service
as_user root systemd-analyze verify --recursive-errors=no /etc/systemd/system/kiosk.service
as_user kiosk /opt/kiosk/current/bin/python /project/tests/proof/smoke.py
as_user root /project/systemd/install.sh --uninstall
[[ ! -e $root/opt/kiosk && ! -L $root/usr/local/bin/kiosk && -e $root/etc/kiosk/settings.toml ]]
echo "The arm64 proof passed."
