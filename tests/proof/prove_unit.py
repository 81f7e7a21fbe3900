"""The unit and its companions, judged by systemd's own tools."""

import shutil
import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNIT = (SYSTEMD / "kiosk.service").read_text()


def analyze(folder, unit, *command):
    (folder / "kiosk.service").write_text(unit.replace("/opt/kiosk/current/bin/kiosk", shutil.which("true")))
    return subprocess.run(
        ["systemd-analyze", *command, folder / "kiosk.service"], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("unit", "sound"), [(UNIT, True), (UNIT.replace("WatchdogSec", "WatchdogSecs"), False)]
)
def test_the_unit_verifies_and_a_misspelt_key_would_not(tmp_path, unit, sound):
    result = analyze(tmp_path, unit, "verify", "--recursive-errors=no")
    assert (result.returncode == 0) == sound, result.stderr


def test_its_exposure_is_at_most_3_of_10(tmp_path):
    result = analyze(tmp_path, UNIT, "security", "--offline=yes", "--threshold=30")
    assert result.returncode == 0, result.stdout


def test_the_user_gets_every_group_even_where_none_exists(tmp_path):
    (tmp_path / "etc").mkdir()
    subprocess.run(["systemd-sysusers", f"--root={tmp_path}", SYSTEMD / "kiosk.sysusers"], check=True)
    groups = {line.split(":")[0] for line in (tmp_path / "etc/group").open() if line.endswith(":kiosk\n")}
    assert groups == {"audio", "dialout", "gpio", "input", "render", "video"}
