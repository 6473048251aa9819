"""Conditions on how operators meet."""

import math
from collections import Counter

from conformance.core.models import Graph, Operator, Tensor
from conformance.numerics.triggers.site import Site

_VIEWS = ("RESHAPE", "EXPAND_DIMS", "SQUEEZE", "BITCAST")
# How many of their first operands these may overwrite.
_IN_PLACE = {"ADD": 2, "SUB": 2, "MUL": 2, "DIV": 2, "SOFTMAX": 1, "DYNAMIC_UPDATE_SLICE": 1}


def transposed_tensor_twice(site: Site) -> bool:
    plain = not (site.option("adj_x") or site.option("adj_y"))
    return plain and site[0].tensor is site[1].tensor and site.made_by(0, "TRANSPOSE")


def constant_made_an_output(site: Site) -> bool:
    return site[0].constant and site.output.tensor in site.graph.outputs


def overwritten_while_needed(site: Site) -> bool:
    operators, result = site.graph.operators, site.output.tensor
    readers = [operator for operator in operators if result in operator.inputs]
    if len(readers) < 2 or not any(reader.name in _VIEWS for reader in readers):
        return False
    homes = _homes(site)
    between = operators[operators.index(site.operator) + 1 : operators.index(readers[-1])]
    writers = (operator for operator in between if operator.name in _IN_PLACE)
    return result in homes and any(homes.get(each.outputs[0]) is homes[result] for each in writers)


def _homes(site: Site) -> dict[Tensor, Tensor]:
    """Whose memory each result takes. The planner overlooks the readers of those in between."""
    graph = site.graph
    uses = Counter(tensor for operator in graph.operators for tensor in operator.inputs)
    uses.update(graph.outputs)
    homes: dict[Tensor, Tensor] = {}

    def size(tensor: Tensor) -> int:
        return math.prod(site.values[tensor].shape if tensor in site.values else tensor.shape)

    for operator in graph.operators:
        is_view = operator.name in _VIEWS
        for operand in _reusable(graph, operator):
            home, result = homes.get(operand, operand), operator.outputs[0]
            if is_view or (uses[operand] == 1 and size(operand) == size(result)):
                if is_view or uses[home] == 1:
                    homes[result] = home
                break
    return homes


def _reusable(graph: Graph, operator: Operator) -> list[Tensor]:
    count = 1 if operator.name in _VIEWS else _IN_PLACE.get(operator.name, 0)
    if not count or operator.outputs[0] in graph.outputs:
        return []
    return [t for t in operator.inputs[:count] if t and t.data is None and t not in graph.inputs]
