import pytest

from tests.driven_table import make_table
from tests.rig import Rig


@pytest.fixture
def make_rig():
    rigs = []

    def make(table, clock=None, **options):
        rigs.append(Rig(table, clock, **options))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.app.close()


@pytest.fixture
def rig(make_rig):
    return make_rig(make_table())


@pytest.fixture
def path(tmp_path):
    """Of a journal."""
    return tmp_path / "data" / "journal.sqlite"
