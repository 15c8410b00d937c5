import numpy as np
import pytest

from tests.helpers import tray_picture
from vision.reader.inputs import FACES, crop_die, face_input
from vision.reader.network import WEIGHTS, Network, as_planes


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
