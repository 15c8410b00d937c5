import os

import pytest
from hypothesis import settings

from kiosk.settings.declaration import Language
from kiosk.text.language import use_language

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
# The tests already fill the cores, and these libraries' idle threads spin.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    use_language(Language.ENGLISH)


@pytest.fixture(scope="session")
def reader():
    from vision.reader import Reader

    return Reader()


@pytest.fixture
def make_rig():
    from tests.rig import Rig

    rigs = []

    def make(table, clock=None, **options):
        rigs.append(Rig(table, clock, **options))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.app.close()


@pytest.fixture
def shipcrew(capfd):
    """Runs the command, and gives its exit status with its lines of output and of errors."""
    from kiosk.cli import main

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code
        out, err = capfd.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run
