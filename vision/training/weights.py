"""Networks to and from the 8-bit ONNX files that the reader runs and training goes on from."""

import base64
import copy
import io
import logging
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval, fuse_linear_bn_eval

from vision.pixels import Floats
from vision.reader import network as runtime  # noqa: F401  (switches off its reports)

_REST = "training state"  # all that is not in 8 bits, which the runtime ignores
_ROUNDED, _STEP = "_quantized", "_scale"  # ONNX Runtime's endings for the names of weights


def _normalised_layers(network: nn.Module) -> Iterator[tuple[str, nn.Sequential, int]]:
    """Each layer that a batch norm follows: the name of its weights, its parent and its place."""
    for name, parent in network.named_modules():
        if isinstance(parent, nn.Sequential):
            for place, following in enumerate(list(parent)[1:]):
                if isinstance(following, nn.BatchNorm1d | nn.BatchNorm2d):
                    yield f"{name}.{place}.weight", parent, place


def _exported(network: nn.Module, example: Floats, free_axes: dict[int, str]) -> onnx.ModelProto:
    network, exported = copy.deepcopy(network).cpu().eval(), io.BytesIO()
    for _, parent, place in list(_normalised_layers(network)):
        fuse = fuse_linear_bn_eval if isinstance(parent[place], nn.Linear) else fuse_conv_bn_eval
        parent[place], parent[place + 1] = fuse(parent[place], parent[place + 1]), nn.Identity()  # type: ignore[arg-type, type-var, unused-ignore]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.from_numpy(example),),
            exported,  # type: ignore[arg-type, unused-ignore]
            input_names=["pixels"],
            dynamic_axes={"pixels": free_axes},
            opset_version=13,
            do_constant_folding=False,
            dynamo=False,
        )
    return onnx.load_from_string(exported.getvalue())


def save_weights(
    network: nn.Module, path: Path, free_axes: dict[int, str], examples: Sequence[Floats]
) -> None:
    """The examples are small batches of input, which show the range that each layer needs."""
    from onnxruntime.quantization import QuantType, quantize_static

    model, draft = _exported(network, examples[0], free_axes), path.with_suffix(".new")
    feeds = ({"pixels": example} for example in examples)
    logging.getLogger().setLevel(logging.ERROR)  # it advises a step that has been done above
    quantize_static(
        model,
        draft,
        SimpleNamespace(get_next=lambda: next(feeds, None)),
        op_types_to_quantize=["Conv", "Gemm", "Relu", "Add", "Resize", "Flatten"],
        per_channel=True,
        reduce_range=True,  # or sums could overflow on an x86 processor without VNNI
        activation_type=QuantType.QUInt8,
        # The outputs differ too much in range to share 256 steps.
        nodes_to_exclude=[node.name for node in model.graph.node if node.name.startswith("/last")],
        extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.05},
    )
    model, rest = onnx.load(draft, "protobuf"), io.BytesIO()
    rounded = {name for name, _, _ in _normalised_layers(network)}
    state = network.state_dict()
    torch.save({name: state[name].cpu() for name in state if name not in rounded}, rest)
    onnx.helper.set_model_props(model, {_REST: base64.b64encode(rest.getvalue()).decode()})
    onnx.save(model, draft, "protobuf")
    draft.replace(path)


def load_weights(network: nn.Module, path: Path) -> None:
    model = onnx.load(path)
    stored = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    rest = next(each.value for each in model.metadata_props if each.key == _REST)
    state: dict[str, Tensor] = torch.load(io.BytesIO(base64.b64decode(rest)), weights_only=True)
    network.load_state_dict(state, strict=False)
    for name, parent, place in _normalised_layers(network):
        norm = parent[place + 1]
        assert isinstance(norm, nn.BatchNorm1d | nn.BatchNorm2d)
        assert norm.running_var is not None
        gain = (norm.weight / (norm.running_var + norm.eps).sqrt()).detach().numpy()
        steps = stored[name + _STEP] / gain
        state[name] = torch.tensor(np.einsum("o...,o->o...", stored[name + _ROUNDED], steps))
    network.load_state_dict(state)
