"""What the docs say that can be worked out."""

import math
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BUILDING = (ROOT / "docs/building.md").read_text("utf-8")


def test_each_camera_height_follows_from_its_field_of_view():
    rows = re.findall(r"\| (\d+)° by (\d+)° \| (\d+) mm \| (\d+) pixels", BUILDING)
    assert len(rows) == 4
    for *angles, least, pixels in (map(int, row) for row in rows):
        across, along = (math.tan(math.radians(angle / 2)) for angle in angles)
        assert least == round(max(150 / across, 120 / along)) <= 350
        assert pixels == round(1280 * 16 / (700 * across))


def test_all_that_a_pi_installs_has_its_licence_listed_and_the_gpl_encoder_is_not_among_it():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0] for line in wanted if "!= 'linux'" not in line}
    assert names <= set(re.findall(r"[\w-]+", BUILDING.partition("## If you sell")[2]))
    assert "pillow-heif" not in names


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
