"""Runs one of the trained networks, on one core."""

import os
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Floats

# Unless this is set before the import, ONNX Runtime reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

WEIGHTS = Path(__file__).parent / "weights"


class Network:
    def __init__(self, path: Path) -> None:
        import onnxruntime  # here, as the screen's process needs this package but runs no network

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Both keep memory for each size of input, and the sizes here keep changing.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, ["CPUExecutionProvider"]
        )

    def run(self, planes: Floats) -> Floats:
        output: Floats = self._session.run(None, {"pixels": np.ascontiguousarray(planes)})[0]
        return output


def as_planes(pictures: Sequence[Floats]) -> Floats:
    """Pictures of one size, stacked, with the channels before the rows."""
    return np.array([cv2.split(picture) for picture in pictures], np.float32)
