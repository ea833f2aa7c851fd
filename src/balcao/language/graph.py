"""Builds an int8 ONNX graph of a transformer encoder straight from its weights, without torch.

The graph takes word embeddings, not ids, so that models on one base share one embedding table.
"""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from balcao.errors import InputError
from balcao.language.hub import Floats, Weights

MAX_TOKENS = 512
_RUNTIME = "com.microsoft"
_DEVIATIONS = 3  # that a normalised feature is taken to reach
_SMOOTHING = 0.75
_GLOBAL, _LOCAL = "full_attention", "sliding_attention"


class _Graph:
    """Adds nodes over a base's weights, with an adapter's changes merged in."""

    def __init__(self, weights: Weights, changes: Mapping[str, Floats], first_only: bool) -> None:
        self._weights, self._changes, self._first_only = weights, changes, first_only
        self._names = (f"v{number}" for number in count())
        self._sizes: dict[str, Floats] = {}  # how large each feature of a norm's output gets
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def tensor(self, name: str) -> Floats:
        value = self._changes[name] if name in self._changes else self._weights[name]
        layer = name.removesuffix(".weight")
        if f"{layer}.lora_A" in self._changes:
            return value + self._changes[f"{layer}.lora_B"] @ self._changes[f"{layer}.lora_A"]
        return value

    def constant(self, value: Any, dtype: Any = np.float32) -> str:
        name = next(self._names)
        self.constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def split(self, x: str, parts: int) -> list[str]:
        outputs = [next(self._names) for _ in range(parts)]
        self.nodes.append(helper.make_node("Split", [x], outputs, axis=-1, num_outputs=parts))
        return outputs

    def op(self, kind: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        """Add a node. An empty name leaves out an optional input."""
        while not inputs[-1]:
            inputs = inputs[:-1]
        output = next(self._names)
        self.nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def bias(self, *layers: str) -> str:
        if f"{layers[0]}.bias" not in self._weights:
            return ""
        return self.constant(np.concatenate([self.tensor(f"{name}.bias") for name in layers]))

    def linear(self, x: str, *layers: str) -> str:
        """The layers side by side, in int8: a scale for each output, and one for the input.

        A norm makes a few features far larger than the rest, which one scale would round away.
        Most of that size is moved from the input into the weights.
        """
        weight = np.concatenate([self.tensor(f"{name}.weight") for name in layers]).T
        if (sizes := self._sizes.get(x)) is not None:
            moved = sizes**_SMOOTHING
            x, weight = self.op("Mul", x, self.constant(1 / moved)), weight * moved[:, None]
        scales = _scales(weight)
        levels = self.constant(np.rint(weight / scales), np.int8)
        inputs = (x, levels, self.constant(scales), "", self.bias(*layers))
        return self.op("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def norm(self, x: str, layer: str, epsilon: float) -> str:
        weight, bias = self.tensor(f"{layer}.weight"), f"{layer}.bias"
        inputs = (x, self.constant(weight), self.bias(layer))
        output = self.op("LayerNormalization", *inputs, epsilon=epsilon)
        shift = self.tensor(bias) if bias in self._weights else 0
        self._sizes[output] = _DEVIATIONS * np.abs(weight) + np.abs(shift) + 1e-6
        return output

    def attend(self, query: str, key: str, value: str, heads: int, mask: str = "") -> str:
        inputs = (query, key, value, "", "", mask)
        return self.op("MultiHeadAttention", *inputs, domain=_RUNTIME, num_heads=heads)

    def wanted(self, x: str) -> str:
        """The tokens whose vectors are asked for. After the last attention, no other matters."""
        if not self._first_only:
            return x
        return self.op("Gather", x, self.constant([0], np.int64), axis=1)

    def fitted(self, table: Any, *axes: int) -> str:
        """A constant cut to the input's length along the given axes."""
        length = self.op("Shape", "embeddings", start=1, end=2)
        ends = self.op("Concat", *[length] * len(axes), axis=0)
        starts = self.constant([0] * len(axes), np.int64)
        return self.op("Slice", self.constant(table), starts, ends, self.constant(axes, np.int64))


def _scales(weight: Floats) -> Floats:
    """A scale for each column, at which its values and their sums in twos fit in int8.

    An x86 CPU without VNNI adds neighbouring products in 16 bits, which a larger sum overflows.
    """
    sums = np.add.reduceat(weight, np.arange(0, len(weight), 2))
    return np.abs(np.concatenate([weight, sums])).max(axis=0) / 127 + 1e-12


def _bert(graph: _Graph, config: Mapping[str, Any]) -> str:
    epsilon = config["layer_norm_eps"]
    offset = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    positions = graph.tensor("embeddings.position_embeddings.weight")[offset:]
    positions = positions + graph.tensor("embeddings.token_type_embeddings.weight")[0]
    x = graph.op("Add", "embeddings", graph.fitted(positions, 0))
    x = graph.norm(x, "embeddings.LayerNorm", epsilon)
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        projections = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
        query, key, value = graph.split(graph.linear(x, *projections), 3)
        if number + 1 == config["num_hidden_layers"]:
            x, query = graph.wanted(x), graph.wanted(query)
        y = graph.attend(query, key, value, config["num_attention_heads"])
        y = graph.linear(y, f"{layer}.attention.output.dense")
        x = graph.norm(graph.op("Add", x, y), f"{layer}.attention.output.LayerNorm", epsilon)
        y = _activate(graph, graph.linear(x, f"{layer}.intermediate.dense"), config["hidden_act"])
        y = graph.linear(y, f"{layer}.output.dense")
        x = graph.norm(graph.op("Add", x, y), f"{layer}.output.LayerNorm", epsilon)
    return x


def _modernbert(graph: _Graph, config: Mapping[str, Any]) -> str:
    epsilon, heads = config["norm_eps"], config["num_attention_heads"]
    steps = np.arange(MAX_TOKENS)
    distant = np.abs(steps[:, None] - steps) > config["local_attention"] // 2
    masks = {_GLOBAL: "", _LOCAL: graph.fitted(np.where(distant, -1e4, 0)[None, None], 2, 3)}
    start, size = graph.constant([0], np.int64), config["hidden_size"] // heads
    reaches, thetas = _attention_plan(config)
    rotations = {}
    for reach, theta in thetas.items():
        angles = np.outer(steps, theta ** (-np.arange(0, size, 2) / size))
        rotations[reach] = (start, graph.constant(np.cos(angles)), graph.constant(np.sin(angles)))
    x = graph.norm("embeddings", "embeddings.norm", epsilon)
    for number, reach in enumerate(reaches):
        layer = f"layers.{number}"
        y = graph.norm(x, f"{layer}.attn_norm", epsilon) if number else x
        *rotated, value = graph.split(graph.linear(y, f"{layer}.attn.Wqkv"), 3)
        query, key = (
            graph.op("RotaryEmbedding", part, *rotations[reach], domain=_RUNTIME, num_heads=heads)
            for part in rotated
        )
        y = graph.attend(query, key, value, heads, masks[reach])
        if number + 1 == len(reaches):
            x, y = graph.wanted(x), graph.wanted(y)
        x = graph.op("Add", x, graph.linear(y, f"{layer}.attn.Wo"))
        y = graph.linear(graph.norm(x, f"{layer}.mlp_norm", epsilon), f"{layer}.mlp.Wi")
        y, gate = graph.split(y, 2)
        y = graph.op("Mul", _activate(graph, y, config["hidden_activation"]), gate)
        x = graph.op("Add", x, graph.linear(y, f"{layer}.mlp.Wo"))
    return graph.norm(x, "final_norm", epsilon)


def _attention_plan(config: Mapping[str, Any]) -> tuple[list[str], dict[str, float]]:
    """Each layer's reach and each reach's rotary base, as transformers 5 or 4 wrote them."""
    if "rope_parameters" in config:
        thetas = {reach: rope["rope_theta"] for reach, rope in config["rope_parameters"].items()}
        return config["layer_types"], thetas
    period, layers = config["global_attn_every_n_layers"], range(config["num_hidden_layers"])
    thetas = {_GLOBAL: config["global_rope_theta"], _LOCAL: config["local_rope_theta"]}
    return [_LOCAL if number % period else _GLOBAL for number in layers], thetas


def _activate(graph: _Graph, x: str, name: str) -> str:
    if name == "silu":
        return graph.op("QuickGelu", x, domain=_RUNTIME, alpha=1.0)
    if name == "gelu":
        return graph.op("Gelu", x, domain=_RUNTIME)
    raise InputError(f"The activation '{name}' is not supported; gelu and silu are.")


_ARCHITECTURES: dict[str, Callable[[_Graph, Mapping[str, Any]], str]] = {
    "bert": _bert,
    "roberta": _bert,
    "xlm-roberta": _bert,
    "modernbert": _modernbert,
}


def check_architecture(config: Mapping[str, Any]) -> None:
    if config.get("model_type") not in _ARCHITECTURES:
        raise InputError(
            f"A '{config.get('model_type')}' model cannot be used as the encoder; "
            f"these can: {', '.join(_ARCHITECTURES)}."
        )


def embedding_table(weights: Weights) -> Floats:
    name = "embeddings.word_embeddings.weight"
    return weights[name if name in weights else "embeddings.tok_embeddings.weight"]


def build_graph(
    config: Mapping[str, Any], weights: Weights, changes: Mapping[str, Floats], first_only: bool
) -> onnx.ModelProto:
    graph = _Graph(weights, changes, first_only)
    output = _ARCHITECTURES[config["model_type"]](graph, config)
    source, result = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None, config["hidden_size"]])
        for name in ("embeddings", output)
    )
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", [source], [result], graph.constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=9,
    )
