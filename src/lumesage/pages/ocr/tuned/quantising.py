"""Rewrites a recogniser in memory so that it takes strips of any height, and so that its large
matrix products run on 8-bit integers.

Nothing is calibrated: onnxruntime scales each product's input as it comes.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# The parts of onnx.proto that are used here. Protobuf carries the other fields through unread.
_SCHEMA = {
    "Model": {"graph": (7, "Graph"), "opsets": (8, "Opset[]")},
    "Opset": {"domain": (1, "string"), "version": (2, "int64")},
    "Graph": {
        "nodes": (1, "Node[]"),
        "tensors": (5, "Tensor[]"),
        "inputs": (11, "Value[]"),
        "shapes": (13, "Value[]"),
    },
    "Value": {"type": (2, "Type")},
    "Type": {"tensor": (1, "TensorType")},
    "TensorType": {"shape": (2, "bytes")},
    "Node": {
        "inputs": (1, "string[]"),
        "outputs": (2, "string[]"),
        "operator": (4, "string"),
        "attributes": (5, "Attribute[]"),
        "domain": (7, "string"),
    },
    "Attribute": {
        "name": (1, "string"),
        "int": (3, "int64"),
        "ints": (8, "int64[]"),
        "type": (20, "int32"),
    },
    "Tensor": {
        "shape": (1, "int64[]"),
        "type": (2, "int32"),
        "name": (8, "string"),
        "raw": (9, "bytes"),
    },
}
_FLOAT, _INT8, _INTS = 1, 3, 7
_RUNTIME_DOMAIN = "com.microsoft"
# Weights use seven bits, since with eight a processor without VNNI overflows its sums.
_LARGEST_WEIGHT = 63
_FEWEST_WEIGHTS = 16_000


@cache
def _model_class() -> Any:
    field_kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="onnx_subset.proto")
    for message, fields in _SCHEMA.items():
        described = file.message_type.add(name=message)
        for name, (number, kind) in fields.items():
            single = kind.removesuffix("[]")
            label = field_kinds.LABEL_OPTIONAL if kind == single else field_kinds.LABEL_REPEATED
            typed = (
                {"type_name": single} if single in _SCHEMA else {"type": f"TYPE_{single.upper()}"}
            )
            described.field.add(name=name, number=number, label=label, **typed)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))


def _transpose(source: str, target: str, order: list[int]) -> dict[str, Any]:
    attributes = [{"name": "perm", "ints": order, "type": _INTS}]
    return {
        "operator": "Transpose",
        "inputs": [source],
        "outputs": [target],
        "attributes": attributes,
    }


def _is_pointwise(node: Any, weights: np.ndarray) -> bool:
    plain = {"group": {1}, "strides": {1}, "pads": {0}}
    return (
        node.operator == "Conv"
        and weights.shape[2:] == (1, 1)
        and all(set(a.ints or [a.int]) == plain[a.name] for a in node.attributes if a.name in plain)
    )


def _over_all_rows(node: Any) -> list[dict[str, Any]]:
    """Nodes that average over all rows, in place of the recogniser's pooling over exactly three.

    Empty for any other node.
    """
    said = {attribute.name: list(attribute.ints) for attribute in node.attributes}
    if node.operator != "AveragePool" or not said["kernel_shape"] == said.get("strides") == [3, 2]:
        return []
    rows = f"{node.outputs[0]}/rows"
    over_rows = [{"name": "axes", "ints": [2], "type": _INTS}]
    pairs = [{"name": name, "ints": [1, 2], "type": _INTS} for name in ("kernel_shape", "strides")]
    return [
        {
            "operator": "ReduceMean",
            "inputs": node.inputs,
            "outputs": [rows],
            "attributes": over_rows,
        },
        {"operator": "AveragePool", "inputs": [rows], "outputs": node.outputs, "attributes": pairs},
    ]


def _replace_nodes(graph: Any, replacement_of: Callable[[Any], list[dict[str, Any]]]) -> None:
    """Replaces nodes. A later node is dropped if a replacement already gives its output."""
    nodes, replaced = [], set()
    for node in graph.nodes:
        if replacement := replacement_of(node):
            nodes.extend(replacement)
            replaced.add(replacement[-1]["outputs"][0])
        elif node.outputs[0] not in replaced:
            nodes.append(node)
    rewritten = type(graph)(nodes=nodes)
    del graph.nodes[:]
    graph.nodes.extend(rewritten.nodes)


def at_any_height(onnx: bytes) -> bytes:
    """The ONNX recogniser, rewritten to take input of any height."""
    model = _model_class().FromString(onnx)
    # From this version on, ReduceMean takes its axes in another way.
    if all(opset.version < 18 for opset in model.opsets if not opset.domain):
        _replace_nodes(model.graph, _over_all_rows)
    # Declared shapes would pin the input's height.
    del model.graph.shapes[:]
    model.graph.inputs[0].type.tensor.ClearField("shape")
    return bytes(model.SerializeToString())


def quantised(onnx: bytes) -> bytes:
    """The ONNX model, with its large matrix products rewritten to run on 8-bit integers."""
    model = _model_class().FromString(onnx)
    graph = model.graph
    constants = {
        tensor.name: np.frombuffer(tensor.raw, "<f4").reshape(tensor.shape)
        for tensor in graph.tensors
        if tensor.type == _FLOAT and tensor.raw
    }
    uses = Counter(name for node in graph.nodes for name in node.inputs)
    additions = {node.inputs[0]: node for node in graph.nodes if node.operator == "Add"}

    def constant(name: str, values: np.ndarray) -> str:
        kind = _INT8 if values.dtype == np.int8 else _FLOAT
        graph.tensors.add(name=name, shape=values.shape, type=kind, raw=values.tobytes())
        return name

    def product(source: str, target: str, matrix: np.ndarray, bias: np.ndarray) -> dict[str, Any]:
        scales = np.maximum(abs(matrix).max(axis=0), 1e-12) / _LARGEST_WEIGHT
        inputs = [
            source,
            constant(f"{target}/weights", np.rint(matrix / scales).astype(np.int8)),
            constant(f"{target}/scales", scales),
            "",
            constant(f"{target}/bias", bias.ravel()),
        ]
        kind = {"operator": "DynamicQuantizeMatMul", "domain": _RUNTIME_DOMAIN}
        return {**kind, "inputs": inputs, "outputs": [target]}

    def in_integers(node: Any) -> list[dict[str, Any]]:
        """The 8-bit nodes that replace a product and its bias. Empty if the node is to stay."""
        weights = constants.get(node.inputs[1]) if node.operator in ("Conv", "MatMul") else None
        if weights is None or weights.size < _FEWEST_WEIGHTS:
            return []
        source, target = node.inputs[0], node.outputs[0]
        if len(node.inputs) == 3:
            bias = constants.get(node.inputs[2])
        elif node.operator == "MatMul" and target in additions and uses[target] == 1:
            bias, target = constants.get(additions[target].inputs[1]), additions[target].outputs[0]
        else:
            return []
        if bias is None:
            return []
        if node.operator == "MatMul" and weights.ndim == 2 and bias.size == weights.shape[1]:
            return [product(source, target, weights, bias)]
        if not _is_pointwise(node, weights) or bias.size != len(weights):
            return []
        return [
            _transpose(source, f"{target}/in", [0, 2, 3, 1]),
            product(f"{target}/in", f"{target}/out", weights[:, :, 0, 0].T, bias),
            _transpose(f"{target}/out", target, [0, 3, 1, 2]),
        ]

    _replace_nodes(graph, in_integers)
    model.opsets.add(domain=_RUNTIME_DOMAIN, version=1)
    return bytes(model.SerializeToString())
