import numpy as np
import pytest

from tests.helpers import tray_picture
from vision.reader.inputs import FACES, TOPS_PIXELS, crop_die, face_input
from vision.reader.network import WEIGHTS, Network, as_planes
from vision.simulator.low_stills import low_still
from vision.simulator.stills import random_still


def test_the_weights_stay_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 5_000_000


def test_training_goes_on_from_what_the_reader_runs(reader):
    torch = pytest.importorskip("torch")
    from vision.training.networks import FaceNetwork
    from vision.training.weights import load_weights

    picture, path = tray_picture([3, 6, 1, 5, 2]), WEIGHTS / "small-faces.onnx"
    dice = reader.read(picture).dice
    crops = face_input(as_planes([crop_die(picture, die.x, die.y, die.size) for die in dice]))
    load_weights(network := FaceNetwork(large=False).eval(), path)
    outputs = network(torch.from_numpy(crops)).detach().numpy()
    assert (outputs[:, FACES].argmax(1) + 1).tolist() == [die.face for die in dice]
    assert np.corrcoef(outputs.ravel(), Network(path).run(crops).ravel())[0, 1] > 0.995


def test_the_shipped_tops_network_suits_the_scenes_that_training_draws():
    torch = pytest.importorskip("torch")
    from vision.training.bank import SceneBank
    from vision.training.networks import FaceNetwork
    from vision.training.scenes import SCENE_PIXELS, as_batch
    from vision.training.tops import tops_loss
    from vision.training.weights import load_weights

    torch.manual_seed(0)
    rng, scene = np.random.default_rng(0), (SCENE_PIXELS, SCENE_PIXELS, 36, 6)
    bank = SceneBank(3, torch.device("cpu"))
    bank.add(
        as_batch([random_still(rng, *scene), *(low_still(rng, *scene, e) for e in (0.4, 0.6))])
    )
    bank.false_finds[0] = torch.tensor([0, -50, -50, 30, 1])
    untrained, shipped = (FaceNetwork(False, TOPS_PIXELS).eval() for _ in range(2))
    load_weights(shipped, WEIGHTS / "tops.onnx")
    with torch.no_grad():
        assert tops_loss(shipped, bank, 40) < tops_loss(untrained, bank, 40) / 2
