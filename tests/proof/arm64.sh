#!/bin/bash
# Installs the kiosk in a fresh arm64 Debian Trixie, emulated as a Pi 4's Cortex-A72, and runs it there.
# Set KIOSK_ARM64_ROOT to a folder to keep that system between runs.
set -euo pipefail

project=$(realpath "$(dirname "$0")/../..")
root=${KIOSK_ARM64_ROOT:-}
if [[ -z $root ]]; then
    root=$(mktemp -d)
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
    cp --dereference /etc/resolv.conf /etc/hosts "$root/etc/"
}

# onnxruntime crashes if /proc/cpuinfo describes another architecture.
emulated() {
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --mount --pid --ipc --uts --fork --kill-child sh -ec '
        mount -t proc proc "$0/proc"
        mount --bind "$0/emulator/cpuinfo" "$0/proc/cpuinfo"
        exec "$@"' "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 QEMU_CPU=cortex-a72 \
        "PIP_CERT=/emulator/$(basename "${PIP_CERT:-ca-certificates.crt}")" \
        ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} \
        chroot "$root" /emulator/loader --library-path /emulator \
        /emulator/proot -q /emulator/qemu-aarch64-static -w / "$@"
}

if [[ ! -x $root/usr/bin/systemctl || -d $root/debootstrap ]]; then
    mirror=$(debian_mirror)
    debootstrap --foreign --arch=arm64 --variant=minbase --include=systemd trixie "$root" ${mirror:+"$mirror"}
    add_emulator
    emulated /bin/sh /debootstrap/debootstrap --second-stage
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
fi

rm -rf "$root/project"
mkdir "$root/project"
git -C "$project" archive HEAD | tar -x -C "$root/project"
emulated /bin/bash /project/tests/proof/on_arm64.sh
