import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kiosk.web.limits import HOTSPOT_ADDRESS, USUAL_PORT

SYSTEMD = Path(__file__).parent.parent / "systemd"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd")
@pytest.mark.parametrize("name", sorted(unit.name for unit in SYSTEMD.glob("*.service")))
def test_each_unit_passes_systemds_own_check(tmp_path, name):
    unit = re.sub(r"=/(opt|usr/local)/\S+", f"={sys.executable}", (SYSTEMD / name).read_text())
    (path := tmp_path / name.replace("@", "")).write_text(unit)
    done = subprocess.run(
        ["systemd-analyze", "verify", "--recursive-errors=no", path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")
def test_the_installer_refuses_an_unknown_option():
    done = subprocess.run([SYSTEMD / "install.sh", "--purge"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "install.sh: the only option is --uninstall\n")


@pytest.mark.skipif(sys.platform != "linux", reason="these tests are for Linux")
@pytest.mark.parametrize(
    ("module", "package"),
    [("tests.boot", "qemu-system-x86"), ("tests.boot.arm", "qemu-user-static")],
)
def test_the_emulated_tests_name_a_missing_tool(module, package):
    command = [sys.executable, "-m", module, "bookworm"]
    done = subprocess.run(
        command, cwd=SYSTEMD.parent, env={"PATH": ""}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"apt install {package}" in done.stderr


def test_the_hotspot_lets_through_the_address_that_the_server_takes():
    assert (
        f"address={HOTSPOT_ADDRESS} port={USUAL_PORT}\n"
        in (SYSTEMD / "shipcrew-hotspot").read_text()
    )
