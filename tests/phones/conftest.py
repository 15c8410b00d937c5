import pytest

from tests.live_table import LiveTable


@pytest.fixture
def make_live(tmp_path):
    tables = []

    def make(**settings):
        tables.append(LiveTable(tmp_path / f"data-{len(tables)}", **settings))
        return tables[-1]

    yield make
    for table in tables:
        table.switch_off()


@pytest.fixture
def live(make_live):
    return make_live(dice="entered", rounds=2)
