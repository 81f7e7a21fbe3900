#!/bin/bash
# Makes a Raspberry Pi boot to the table. Run it again to upgrade. Campaigns and settings are always kept.
set -euo pipefail
umask 022

readonly USAGE="usage: sudo systemd/install.sh [--uninstall]"
HERE=$(dirname "$(realpath "$0")")
readonly HERE
readonly ROOT=${KIOSK_TEST_ROOT:-}  # The tests' scratch folder. It moves files only, not commands.
readonly OPT=$ROOT/opt/kiosk
readonly SETTINGS=$ROOT/etc/kiosk/settings.toml
readonly COMMAND=$ROOT/usr/local/bin/kiosk

# SDL loads the graphics libraries at run time, so no wheel or package asks for them.
readonly PACKAGES=(python3-venv polkitd libdrm2 libgbm1 libegl1 libgles2 libgl1 libgl1-mesa-dri)
# Raspberry Pi OS has these, and plain Debian may not. lgpio has no wheel for Python 3.13.
readonly PI_PACKAGES=(python3-lgpio rpicam-apps-lite)

declare -rA PLACES=(
    [kiosk.service]=/etc/systemd/system/kiosk.service
    [kiosk.sysusers]=/etc/sysusers.d/kiosk.conf
    [70-kiosk.rules]=/etc/udev/rules.d/70-kiosk.rules
    [kiosk.polkit]=/etc/polkit-1/rules.d/70-kiosk.rules
    [kiosk-doctor]=/usr/local/bin/kiosk-doctor
)

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

systemd_is_running() {
    [[ -d $ROOT/run/systemd/system ]]
}

install_packages() {
    local packages=("${PACKAGES[@]}") package
    apt-get -o DPkg::Lock::Timeout=300 update
    for package in "${PI_PACKAGES[@]}"; do
        if apt-get --simulate install "$package" &>/dev/null; then
            packages+=("$package")
        else
            echo "This system offers no $package, so the buttons or a ribbon camera may not work."
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
        "${packages[@]}"
}

# Builds beside the release in use and switches only once the new one runs, so a failure changes nothing.
install_release() {
    local old
    mkdir -p "$OPT"
    release=$(mktemp -d "$OPT/release.XXXXXX")
    trap 'rm -rf "$release"; echo "The install failed. Any kiosk already here is unchanged." >&2' EXIT
    chmod 755 "$release"
    python3 -m venv --system-site-packages "$release"
    "$release/bin/pip" install --no-cache-dir --prefer-binary "$HERE/.."
    ORT_DISABLE_TELEMETRY=1 "$release/bin/python" -I -c "import cv2, onnxruntime, pygame, kiosk.cli.main"
    sync
    ln -sfn "${release##*/}" "$OPT/next"
    mv -T "$OPT/next" "$OPT/current"
    trap - EXIT
    for old in "$OPT"/release.*; do
        [[ $old == "$release" ]] || rm -rf "$old"
    done
}

install_files() {
    local file mode
    for file in "${!PLACES[@]}"; do
        [[ ${PLACES[$file]} == */bin/* ]] && mode=755 || mode=644
        install -D --mode=$mode "$HERE/$file" "$ROOT${PLACES[$file]}"
    done
    [[ -e $SETTINGS ]] || install -D --mode=644 "$HERE/settings.toml" "$SETTINGS"
    ln -sfn /opt/kiosk/current/bin/kiosk "$COMMAND"
}

install_kiosk() {
    case $(dpkg --print-architecture) in
        arm64 | amd64) ;;
        *) fail "The kiosk needs the 64-bit Raspberry Pi OS." ;;
    esac
    install_packages
    install_release
    install_files
    systemd-sysusers kiosk.conf
    systemctl enable kiosk.service
    if systemd_is_running; then
        udevadm control --reload
        systemctl daemon-reload
        systemctl try-restart --no-block kiosk.service
    fi
    sync
    echo "Installed. Settings are in /etc/kiosk/settings.toml. To start the table: sudo reboot"
}

# The user stays, since it owns the campaigns.
uninstall_kiosk() {
    local place
    if [[ -e $ROOT${PLACES[kiosk.service]} ]]; then
        if systemd_is_running; then systemctl stop kiosk.service; fi
        systemctl disable kiosk.service
    fi
    for place in "${PLACES[@]}"; do
        rm -f "$ROOT$place"
    done
    rm -rf "$OPT" "$COMMAND" "$ROOT/var/cache/kiosk"
    if systemd_is_running; then systemctl daemon-reload; fi
    echo "Uninstalled. Campaigns are still in /var/lib/kiosk, and settings in /etc/kiosk."
}

case "$*" in
    "") action=install_kiosk ;;
    --uninstall) action=uninstall_kiosk ;;
    -h | --help) echo "$USAGE" && exit ;;
    *) fail "$USAGE" 2 ;;
esac
[[ $(id -u) == 0 ]] || fail "Run this with sudo."
$action
