import pytest

from tests.rig import Rig


@pytest.fixture
def make_rig():
    rigs = []

    def make(table, clock, **options):
        rigs.append(Rig(table, clock, **options))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.app.close()
