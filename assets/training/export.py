"""Write a course's nets as the ONNX files that the reader loads, in 8 bits for speed and size."""

from __future__ import annotations

import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from training.courses import Course
from training.paint import Image
from training.props import Props
from training.shapes import Namer
from training.stock import Stock

_SAMPLE_BATCHES, _SAMPLE_SCENES = 12, 8


class _Samples(quantization.CalibrationDataReader):
    """What one net is shown in training, from which the range of each of its layers is measured."""

    def __init__(self, net: nn.Module) -> None:
        self._inputs: list[Image] = []
        self.hook = net.register_forward_pre_hook(self._keep)

    def _keep(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        self._inputs.append(inputs[0].contiguous().numpy())

    def get_next(self) -> dict[str, Image] | None:
        return {"x": self._inputs.pop()} if self._inputs else None


def export(course: Course, stock: Stock, folder: Path) -> None:
    samples = {name: _Samples(net) for name, net in course.eval().nets.items()}
    props = Props(stock, 0, course.side)
    torch.manual_seed(0)
    for _ in range(_SAMPLE_BATCHES):
        scenes = [type(course).render(props) for _ in range(_SAMPLE_SCENES)]
        with torch.no_grad():
            course(
                {part: torch.from_numpy(np.stack([scene[part] for scene in scenes])) for part in scenes[0]}
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, net in course.nets.items():
        samples[name].hook.remove()
        _write(net, samples[name], folder / f"{name}.onnx")


def _write(net: nn.Module, samples: _Samples, path: Path) -> None:
    if isinstance(net, Namer):
        example, free = torch.zeros(1, 3, *net.patch), {0: "patches"}
    else:
        example, free = torch.zeros(1, 3, 64, 64), {0: "pictures", 2: "rows", 3: "columns"}
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / path.name
        torch.onnx.export(
            net,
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
            samples,
            op_types_to_quantize=["Conv", "MatMul", "Relu", "Add", "Resize"],
            # The last layer's outputs differ too much to share 8 bits. A namer's first Add scales its patch.
            nodes_to_exclude=[
                onnx.load(exact).graph.node[-1].name,
                *(["/Add"] if isinstance(net, Namer) else []),
            ],
            per_channel=True,
            reduce_range=True,  # Processors without VNNI overflow on full 8-bit weights.
            activation_type=quantization.QuantType.QUInt8,
            extra_options={"CalibMovingAverage": True},
        )
