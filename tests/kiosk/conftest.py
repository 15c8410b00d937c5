import pytest

from tests.driven_table import make_table


@pytest.fixture
def rig(make_rig):
    return make_rig(make_table())


@pytest.fixture
def path(tmp_path):
    """Of a journal."""
    return tmp_path / "data" / "journal.sqlite"
