import os
import pickle
from contextlib import suppress

import numpy as np
import pytest

from tests.helpers import tray_picture
from tests.pub_throws import learning
from tests.unseen_emblems import logo, logo_set, numeral_set
from vision.dice import Emblem
from vision.reader import Reader
from vision.reader.finder import Spot
from vision.reader.learned import MOST_EXAMPLES, LearnedFaces
from vision.reader.looking import Looker
from vision.reader.network import WEIGHTS
from vision.simulator.pubs import Pub


def emblem(name, quarter_turns=0):
    sheet = logo(np.random.default_rng(0), name)[::2, ::2]
    ink = np.rot90(np.pad(sheet * 255, 8).astype(np.uint8), quarter_turns)
    return Emblem(f"{name} {quarter_turns}".encode(), ink.tobytes())


@pytest.fixture
def two():
    return LearnedFaces().taught(emblem("anchor"), 6).taught(emblem("crown"), 1)


@pytest.mark.parametrize("draw", [logo_set, numeral_set])
def test_a_table_learns_a_set_that_training_never_saw(draw):
    rngs = [np.random.default_rng([1, 5, seed]) for seed in range(3)]
    tallies = [learning(Pub(rng, emblems=draw(rng)), 14) for rng in rngs]
    tally = tallies[0] + tallies[1] + tallies[2]
    later = sum(count for name, count in tally.items() if name.startswith(("accepted", "asked")))
    assert tally["answers"] >= 2
    assert tally["accepted"] >= max(0.8 * later, 10)
    assert tally["accepted wrongly"] == tally["wrong dice while teaching"] == 0


def test_a_taught_logo_is_read_where_it_would_pass_for_something_lying_on_the_die():
    rng = np.random.default_rng([13, 3, 43])  # a tankard that fills most of a dark face
    tally = learning(Pub(rng, emblems=logo_set(rng)), 24)
    assert tally["accepted"] >= 10
    assert tally["asked: covered"] + tally["accepted wrongly"] == 0


def test_a_face_is_known_at_any_angle_and_no_other_is_taken_for_it(two):
    assert [two.face_of(emblem("anchor", turns)) for turns in range(4)] == [6] * 4
    assert [two.face_of(emblem(name)) for name in ("crown", "ship", "castle")] == [1, None, None]
    assert two.face_of(Emblem(b"", bytes(48 * 48))) is None


@pytest.mark.parametrize(
    ("pip_faces", "face"),
    [({1, 2, 3, 4, 5}, 6), ({2, 3, 4, 5}, None), ({1, 2, 3, 4, 5, 6}, None), (set(), None)],
)
def test_a_smudged_logo_will_do_only_when_every_other_face_is_pips(pip_faces, face):
    learned = LearnedFaces().taught(emblem("crown"), 6)
    ink = np.frombuffer(emblem("crown").ink, np.uint8).reshape(48, 48).copy()
    ink[22:27, 22:27] //= 3
    assert learned.face_of(Emblem(b"", ink.tobytes()), frozenset(pip_faces)) == face
    assert learned.face_of(emblem("anchor"), frozenset(pip_faces)) is None


def test_a_wrong_answer_is_put_right_by_teaching_again(two):
    mended = two.taught(emblem("anchor", 1), 5)
    assert mended.face_of(emblem("anchor")) == 5
    assert mended.pictures() == {1: b"crown 0", 5: b"anchor 1"}


def test_forgetting_one_face_keeps_the_others(two):
    assert [two.without(6).face_of(emblem(name)) for name in ("anchor", "crown")] == [None, 1]


def test_teaching_one_face_endlessly_neither_grows_nor_pushes_out_another(two):
    for turns in range(MOST_EXAMPLES + 5):
        two = two.taught(emblem("ship", turns), 3)
    assert len(two.examples) == MOST_EXAMPLES
    assert two.face_of(emblem("anchor")) == 6


def test_pips_are_read_as_ever_even_if_taught_as_something_else():
    reader, picture = Reader(), tray_picture([3, 6, 1, 5, 2])
    before = reader.read(picture)
    for die in before.dice:
        pips = Looker(WEIGHTS).emblem(picture, Spot(die.x, die.y, die.size, 1))
        reader.learned = reader.learned.taught(pips, 4)
        assert reader.learned.face_of(pips) == 4
    assert reader.read(picture) == before


def test_it_survives_a_restart_and_a_trip_to_another_process(two, tmp_path):
    assert LearnedFaces.load(tmp_path / "faces.zip") == LearnedFaces()
    two.save(tmp_path / "faces.zip")
    assert LearnedFaces.load(tmp_path / "faces.zip") == two == pickle.loads(pickle.dumps(two))


def test_a_failed_save_leaves_the_old_file(two, tmp_path, monkeypatch):
    def fail(_):
        raise OSError("no space left")

    two.save(path := tmp_path / "faces.zip")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="no space"):
        two.without(1).save(path)
    assert LearnedFaces.load(path) == two


def test_a_damaged_file_is_refused_or_whole(two, tmp_path):
    two.save(path := tmp_path / "faces.zip")
    whole, rng = path.read_bytes(), np.random.default_rng(0)
    for contents in (b"", b"not a zip", whole[:-30], whole[:200] + bytes([77]) + whole[201:]):
        path.write_bytes(contents)
        with pytest.raises(ValueError, match=r"faces\.zip is damaged"):
            LearnedFaces.load(path)
    for place in rng.integers(len(whole) - 260, len(whole), 150).tolist():
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        with suppress(ValueError):
            assert set(LearnedFaces.load(path).examples) <= set(two.examples)
