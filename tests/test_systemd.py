import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parent.parent / "systemd"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd")
def test_the_unit_passes_systemds_own_check(tmp_path):
    unit = (SYSTEMD / "shipcrew.service").read_text()
    (path := tmp_path / "shipcrew.service").write_text(
        unit.replace("/opt/shipcrew/current/bin/shipcrew", sys.executable)
    )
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
