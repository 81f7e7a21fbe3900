"""Trainable weights: load and save them, or recover them from an 8-bit ONNX file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

SHIPPED = Path(__file__).parent / "weights"
"""The weights that the shipped nets were written from."""


def load(net: nn.Module, path: Path) -> None:
    net.load_state_dict(load_file(path), strict=True)


def save(net: nn.Module, path: Path) -> None:
    """Write a net in 16 bits. A net that has diverged is refused, and the file is left as it was."""
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in net.state_dict().items()
    }
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise ValueError(f"Training diverged; {path} is as it was. Try a lower --rate.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    save_file(tensors, draft)
    draft.chmod(0o644)
    draft.replace(path)


def _layers(net: nn.Module) -> Iterator[tuple[nn.Module, nn.Module | None]]:
    """Each convolution or linear layer in the order that they run, with its batch norm if it has one."""
    leaves = [module for module in net.modules() if not list(module.children())]
    for layer, following in zip(leaves, [*leaves[1:], None], strict=True):
        if isinstance(layer, nn.Conv2d | nn.Linear):
            yield layer, following if isinstance(following, nn.BatchNorm1d | nn.BatchNorm2d) else None


def _onnx_layers(path: Path) -> list[tuple[Tensor, Tensor]]:
    """The weight and bias of each layer of an ONNX file, in 32 bits and with batch norm folded in."""
    graph = onnx.load(path).graph
    values = {tensor.name: numpy_helper.to_array(tensor).astype(np.float32) for tensor in graph.initializer}
    layers = []
    for node in graph.node:
        given = [values[name] for name in node.input if name in values]
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            steps, scale, zero = given
            axis = next((attribute.i for attribute in node.attribute if attribute.name == "axis"), 0)
            shape = [-1 if each == axis else 1 for each in range(steps.ndim)]
            values[node.output[0]] = (steps - zero.reshape(shape)) * scale.reshape(shape)
        elif node.op_type in ("Conv", "Gemm"):
            layers.append((given[0], given[1]))
        elif node.op_type == "MatMul":
            layers.append((given[0].T, np.zeros(given[0].shape[1], np.float32)))
        elif node.op_type == "BatchNormalization":
            (gain, shift, mean, variance), (weight, bias) = given, layers.pop()
            gain = gain / np.sqrt(variance + 1e-5)
            layers.append((weight * gain[:, None], (bias - mean) * gain + shift))
    weight, bias = layers[0]
    if weight.shape[2:] == (6, 2):  # A detector's first kernel, as export.py regroups it to take bytes.
        layers[0] = (
            weight.reshape(len(weight), 4, -1, 6, 2)
            .transpose(0, 2, 3, 4, 1)
            .reshape(len(weight), -1, 6, 8)[..., 2:],
            bias,
        )
    return [(torch.tensor(weight), torch.tensor(bias)) for weight, bias in layers]


@torch.no_grad()
def recover(net: nn.Module, path: Path) -> None:
    """Give a net the weights of an ONNX file of its shape. Its batch norms are set to add the biases."""
    ours, theirs = list(_layers(net)), _onnx_layers(path)
    if [layer.weight.shape for layer, _ in ours] != [weight.shape for weight, _ in theirs]:
        raise ValueError(f"{path} does not have the layers of this net.")
    for (layer, norm), (weight, bias) in zip(ours, theirs, strict=True):
        layer.weight.copy_(weight)
        if norm is not None:
            norm.reset_parameters()
            norm.running_var -= norm.eps
        (norm or layer).bias.copy_(bias)


@torch.no_grad()
def remeasure_norms(net: nn.Module, inputs: Tensor) -> None:
    """Fit each batch norm's statistics to these inputs, and scale each filter to length 1.

    What the net computes stays the same. Without this, the first step of training would swap the stored
    statistics for a batch's and wreck a recovered net, and one learning rate would not suit every filter.
    """

    def refit(layer: nn.Module, norm: nn.Module, features: Tensor) -> Tensor:
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        shift = norm.bias - norm.running_mean * gain
        lengths = layer.weight.flatten(1).norm(dim=1).clamp(min=1e-6)
        layer.weight /= lengths.view(-1, *[1] * (layer.weight.ndim - 1))
        features = features / lengths.view(-1, *[1] * (features.ndim - 2))
        variance, mean = torch.var_mean(features.transpose(0, 1).flatten(1), dim=1)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gain * lengths * (variance + norm.eps).sqrt())
        norm.bias.copy_(shift + gain * lengths * mean)
        return features

    hooks = [
        layer.register_forward_hook(lambda layer, _, features, norm=norm: refit(layer, norm, features))
        for layer, norm in _layers(net)
        if norm is not None
    ]
    net.eval()(inputs)
    for hook in hooks:
        hook.remove()
