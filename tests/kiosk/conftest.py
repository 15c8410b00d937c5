import pytest

from tests.rig import Rig, software_table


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
    return make_rig(software_table())
