"""Write a net as the 8-bit ONNX file that the reader loads, and run such a file."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper
from onnxruntime import quantization
from torch import Tensor, nn

from training.architectures import Classifier
from training.render.paint import Image


class OnnxNet:
    """An ONNX file, called like the net that it was written from."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options)

    def __call__(self, inputs: Tensor) -> Tensor:
        if self._session.get_inputs()[0].type == "tensor(uint8)":
            feeds = (
                inputs.round()
                .byte()
                .permute(0, 2, 3, 1)
                .reshape(len(inputs), inputs.shape[2], -1, 4 * inputs.shape[1])
                .split(1)
            )
        else:
            feeds = inputs.split(8)
        outputs = [self._session.run(None, {"x": feed.cpu().contiguous().numpy()})[0] for feed in feeds]
        return torch.from_numpy(np.concatenate(outputs)).to(inputs.device)


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, batches: Iterable[Tensor]) -> None:
        self._inputs = ({"x": batch.contiguous().numpy()} for batch in batches)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._inputs, None)


def export(net: nn.Module, samples: Iterable[Tensor], path: Path) -> None:
    """`samples` are batches of what the net is shown, from which each layer's range is measured."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(net, Classifier):
        example, free = torch.zeros(1, 3, *net.patch), {0: "patches"}
    else:
        planes = next(net.parameters()).shape[1]
        example, free = torch.zeros(1, planes, 64, 64), {0: "pictures", 2: "rows", 3: "columns"}
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / path.name
        torch.onnx.export(
            net.eval(),
            (example,),
            exact,
            input_names=["x"],
            dynamic_axes={"x": free},
            opset_version=17,
            dynamo=False,
        )
        quantization.quantize_static(
            exact,
            path,
            _Samples(samples),
            op_types_to_quantize=["Conv", "MatMul", "Relu", "Add", "Resize"],
            # The last layer's outputs differ too much to share 8 bits. The first Add scales a patch.
            nodes_to_exclude=[
                onnx.load(exact).graph.node[-1].name,
                *(["/Add"] if isinstance(net, Classifier) else []),
            ],
            per_channel=True,
            reduce_range=True,  # Processors without VNNI overflow on full 8-bit weights.
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True},
        )
    if not isinstance(net, Classifier):
        model = onnx.load(path)
        _take_bytes(model)
        onnx.save(model, path)


def _take_bytes(model: onnx.ModelProto) -> None:
    """Make a quantized detector take the picture's own bytes, as 1 × rows × columns/4 × four pixels.

    `picture / 64 - 2` in 8 bits is the picture itself, so the arithmetic before the first convolution goes.
    That convolution steps by four pixels, and runs faster when they are given to it as channels.
    """
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    makers = {name: node for node in graph.node for name in node.output}
    first = next(node for node in graph.node if node.op_type == "Conv")
    pixels, weights = (makers[name] for name in first.input[:2])

    def store(name: str, values: object) -> None:
        stored[name].CopyFrom(numpy_helper.from_array(np.asarray(values), name))

    scale, bias_scale = pixels.input[1], makers[first.input[2]].input[1]
    drift = numpy_helper.to_array(stored[scale]) * 64
    store(scale, np.float32(1 / 64))
    store(pixels.input[2], np.uint8(128))
    bias = makers[first.input[2]].input[0]
    store(bias, np.rint(numpy_helper.to_array(stored[bias]) * drift).astype(np.int32))
    store(bias_scale, numpy_helper.to_array(stored[bias_scale]) / drift)
    kernel = np.pad(numpy_helper.to_array(stored[weights.input[0]]), ((0, 0), (0, 0), (0, 0), (2, 0)))
    planes = kernel.shape[1]
    regrouped = kernel.reshape(-1, planes, 6, 2, 4).transpose(0, 4, 1, 2, 3)
    store(weights.input[0], regrouped.reshape(-1, 4 * planes, 6, 2))
    del first.attribute[:]
    shape = {"kernel_shape": [6, 2], "strides": [4, 1], "pads": [2, 1, 2, 0]}
    first.attribute.extend(helper.make_attribute(*setting) for setting in shape.items())

    name = pixels.input[0]
    while name != "x":
        graph.node.remove(makers[name])
        name = makers[name].input[0]
    graph.node.insert(0, helper.make_node("Transpose", ["x"], [pixels.input[0]], perm=[0, 3, 1, 2]))
    graph.input[0].CopyFrom(
        helper.make_tensor_value_info("x", onnx.TensorProto.UINT8, [1, "rows", "fours", 4 * planes])
    )
    used = {name for node in graph.node for name in node.input}
    for unused in [node for node in graph.node if node.op_type == "Constant" and node.output[0] not in used]:
        graph.node.remove(unused)
    for name in stored.keys() - used:
        graph.initializer.remove(stored[name])
    del graph.value_info[:]
