"""Networks to and from the ONNX files that the reader runs, which are also the checkpoints."""

import copy
import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

_HALVED = ".half"


def save_weights(network: nn.Module, path: Path, free_axes: dict[int, str], pixels: int) -> None:
    """Layers stay apart, so that training can go on, and are stored at half precision."""
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(1, 3, pixels, pixels),),
            exported,  # type: ignore[arg-type, unused-ignore]
            input_names=["pixels"],
            dynamic_axes={"pixels": free_axes},
            opset_version=13,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    for stored in model.graph.initializer:
        if len(stored.dims) > 1:
            name, values = stored.name, numpy_helper.to_array(stored).astype(np.float16)
            stored.CopyFrom(numpy_helper.from_array(values, name + _HALVED))
            widen = helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)


def load_weights(network: nn.Module, path: Path) -> None:
    state = {
        stored.name.removesuffix(_HALVED): torch.tensor(numpy_helper.to_array(stored))
        for stored in onnx.load(path).graph.initializer
    }
    # What only training uses is not in the file, and is soon learned again.
    missing = network.load_state_dict(state, strict=False).missing_keys
    if lost := [key for key in missing if not key.startswith("last_ink")]:
        raise ValueError(f"{path} is of another network: it has no {lost[0]}")
