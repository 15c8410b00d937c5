"""`make demo` on computers with different Pythons."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MAKE = shutil.which("make")
pytestmark = pytest.mark.skipif(not MAKE or sys.platform == "win32", reason="it needs make")
IMPOSTOR = """#!{python}
import platform, sys
platform.python_version_tuple = lambda: "{version}.0".split(".")
platform.system, platform.machine = lambda: "{system}", lambda: "x86_64"
exec(sys.argv[2]) if sys.argv[1] == "-c" else print("using {version}") or sys.exit(1)
"""


@pytest.mark.parametrize(
    ("system", "usual", "others", "said"),
    [
        ("Linux", "3.14", ["3.12"], "using 3.14"),
        ("Darwin", "3.14", ["3.14", "3.12"], "using 3.12"),
        ("Linux", "3.15", ["3.11"], "using 3.11"),
        ("Linux", "3.15", [], "Install Python 3.13"),
        ("Darwin", "3.9", ["3.14"], "Install Python 3.13"),
    ],
)
def test_it_picks_a_python_that_has_wheels(tmp_path, system, usual, others, said):
    for name, version in {"3": usual, **{other: other for other in others}}.items():
        script = IMPOSTOR.format(python=sys.executable, version=version, system=system)
        (tmp_path / f"python{name}").write_text(script)
        (tmp_path / f"python{name}").chmod(0o755)
    (tmp_path / "pyproject.toml").touch()
    command = [MAKE, "--file", Path(__file__).parents[1] / "Makefile", "demo"]
    done = subprocess.run(
        command, cwd=tmp_path, env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert said in done.stdout + done.stderr
