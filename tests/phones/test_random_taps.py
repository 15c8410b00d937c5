"""Three phones follow any link and send any form, sensibly or not. PHONE_TAPS sets how many."""

import logging
import os
import random
from collections import Counter

import pytest

from kiosk.rules.events import line_up
from tests.live_table import Client

TYPED = (
    *("Ann", "Bob", " zoë ", "O'Neil", "Ann\nBob\nCal\nDee\nEve", "Name;Paid\r\nFay;yes", "=1+1"),
    *("", " ", "-1", "0", "3", "1e9", "9" * 5000, "\0", "\ud83d", "🎲", "a/b", "Player 1", "House"),
)
# These would end the test, open a real webcam, or hide which key closes the pages.
LEFT_ALONE = {"phones", "camera", "language"}


def _filled(rng, field):
    kind, choices = field["kind"], [own for own, _ in field["choices"]]
    if field["name"] in LEFT_ALONE or (field["value"] and rng.random() < 0.9):
        return field["value"]
    if rng.random() < 0.05 or kind in ("text", "lines"):
        return rng.choice(TYPED[: rng.choice([5, 99])])
    if kind == "ticks":
        return "\n".join(rng.sample(choices, rng.randint(0, len(choices))))
    if kind == "number":
        return str(rng.randint(field["least"], min(field["most"], 40)))
    return rng.choice(choices or ["true", "false"])


def _take_a_step(rng, phone, path, tally):
    """Gives the path that the phone is then on."""
    status, reply = phone.request("GET", f"/page?path={path}")
    if status != 200:
        assert status in (403, 404, 429), reply
        return "/"
    page, home = reply["page"], "/landlord/competitions" if "landlord" in path else "/"
    blocks = [each for block in page["blocks"] for each in block.get("keys", [block])]
    keys = [each for each in blocks if "key" in each and "Close" not in each.get("text", "")]
    links = [link["to"] for block in blocks for link in block.get("links", ())]
    links = [to for to in links if not to.startswith("/files")]
    tally[path.strip("/").removeprefix("landlord/").partition("/")[0]] += 1
    if keys and rng.random() < 0.6:
        chosen = rng.choice(keys)
        fields = {field["name"]: _filled(rng, field) for field in chosen.get("fields", ())}
        status, reply = phone.send(chosen["key"], path, fields, page["ticket"])
        assert status in (200, 403, 409, 422, 429), (path, fields, reply)
        return reply.get("go") or path
    tabs = [home, *(tab[1] for tab in page["tabs"])]
    return rng.choice(links if links and rng.random() < 0.85 else tabs)


@pytest.mark.parametrize("dice", ["software", "entered", "each-throw"])
def test_no_tap_breaks_a_page_or_the_table(make_live, caplog, dice):
    live, rng, tally = make_live(dice=dice, rounds=1), random.Random(dice), Counter()
    landlord = Client(live.landlords_url())
    with live.buttons() as rig:
        rig.table.start(line_up(2), rig.clock.now)
        rig.screens.close_all()
    paths = {landlord: "/landlord"} | {Client(live.url, f"127.0.0.{n}"): "/" for n in (2, 3)}
    for step in range(int(os.environ.get("PHONE_TAPS", "150"))):
        phone = rng.choice([landlord, *paths])
        if phone is not landlord and phone.request("GET", "/")[0] == 403:
            phone.request("GET", live.url.removeprefix(f"http://{phone.host}"))
        paths[phone] = _take_a_step(rng, phone, paths[phone], tally)
        if step % 10 == 0:
            with live.buttons() as rig:
                rig.press("roll")
    print(tally)
    assert len(tally) > 4
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
