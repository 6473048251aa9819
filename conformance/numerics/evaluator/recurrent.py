"""Operators that keep a state in variable tensors."""

from operator import itemgetter

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand
from conformance.numerics.evaluator.cells import LstmCell, RnnCell, in_steps_of, matrix, vector
from conformance.numerics.evaluator.estimates import Estimate, joined, total
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

Cell = RnnCell | LstmCell

_WHY = "The error of each sum, product and approximate function is carried through the cell."


def _truth(call: Call, estimate: Estimate, position: int = 0) -> Truth:
    """A bound that has grown past the numbers themselves would check nothing."""
    output = call.operator.outputs[position]
    truth = stored(call, estimate.value, estimate.error, _WHY, rescaled=False, output=output)
    is_finite, sizes = np.isfinite(estimate.error), np.abs(estimate.value)
    grown = is_finite & (estimate.error > sizes.max(initial=1, where=~np.isnan(sizes)) / 2)
    return truth.unsettled_at(grown, Unsettled.CARRIED).unsettled_at(~is_finite, _lost(call))


def _lost(call: Call) -> Unsettled:
    """Why an error is not finite."""
    rounds_input = any(each and each.quantized for each in call.operands)
    return Unsettled.NAN_AS_INTEGER if rounds_input else Unsettled.OVERFLOW


def _keep(call: Call, variable: Operand, estimate: Estimate) -> None:
    shaped = estimate.reshaped(*variable.shape)
    truth = stored(call, shaped.value, shaped.error, _WHY, rescaled=False, output=variable.tensor)
    kept = truth.unsettled_at(~np.isfinite(shaped.error), _lost(call))
    call.context.variables[variable.tensor] = kept


def _shown(call: Call, position: int) -> Array | None:
    """The real numbers that the backend gave for an output."""
    array = call.shown[position] if position < len(call.shown) else None
    return None if array is None else Operand(call.operator.outputs[position], array).real


def _run(
    call: Call,
    cell: Cell,
    inputs: tuple[Operand, Operand | None],
    shown: Array | None,
    *,
    backward: bool = False,
) -> Estimate:
    """The outputs of a sequence, or of a single step if the input is a matrix."""
    single = inputs[0].data.ndim == 2
    time_axis = 0 if single or call.operator.name == "LSTM" or call.option("time_major") else 1

    def by_time(array: Array) -> Array:
        return array[np.newaxis] if single else array.swapaxes(0, time_axis)

    x = Estimate.of(inputs[0], call.precision).arranged(by_time)
    aux = Estimate.of(inputs[1], call.precision).arranged(by_time) if inputs[1] else None
    times, batches = x.value.shape[:2]
    state = [Estimate.of(each, call.precision).reshaped(batches, -1) for each in cell.variables]
    shape = (times, *state[0].value.shape)
    seen = by_time(shown) if shown is not None and shown.ndim == inputs[0].data.ndim else None
    outputs = Estimate(np.empty(shape), np.empty(shape), call.precision)
    for time in reversed(range(times)) if backward else range(times):
        now = itemgetter(time)
        state = cell.step(x.arranged(now), aux.arranged(now) if aux else None, state)
        outputs.value[time], outputs.error[time] = state[0].value, state[0].error
        if seen is not None and seen.shape == shape:
            state[0] = Estimate(seen[time], np.zeros(shape[1:]), call.precision)
    for variable, estimate in zip(cell.variables, state, strict=True):
        _keep(call, variable, estimate)
    return outputs.arranged(lambda array: array[0] if single else array.swapaxes(0, time_axis))


def _one_way(call: Call, cell: Cell) -> Truth:
    return _truth(call, _run(call, cell, (call[0], None), _shown(call, 0)))


def _both_ways(call: Call, cells: tuple[Cell, Cell], aux_at: int) -> list[Truth]:
    """An auxiliary input with no weights of its own is the backward cell's only input."""
    x, aux, merged = call[0], call.optional(aux_at), call.option("merge_outputs")
    aux = aux if aux and aux.data.size else None
    weighted = any(each and each.data.size for each in call.operands[aux_at + 1 :])
    inputs = [(x, aux), (x, aux)] if weighted else [(x, None), (aux or x, None)]
    shown = [_shown(call, 0), _shown(call, 1)]
    if merged and shown[0] is not None:
        shown = list(np.split(shown[0], [cells[0].variables[0].shape[-1]], -1))
    forward = _run(call, cells[0], inputs[0], shown[0])
    backward = _run(call, cells[1], inputs[1], shown[1], backward=True)
    if not merged:
        return [_truth(call, forward), _truth(call, backward, 1)]
    return [_truth(call, joined([forward, backward]))]


@meaning("RNN", "UNIDIRECTIONAL_SEQUENCE_RNN", carry=Carry.OWN)
def _rnn(call: Call) -> Truth:
    return _one_way(call, RnnCell(call, 1))


@meaning("BIDIRECTIONAL_SEQUENCE_RNN", carry=Carry.OWN)
def _bidirectional_rnn(call: Call) -> list[Truth]:
    return _both_ways(call, (RnnCell(call, 1, 10), RnnCell(call, 5, 11)), aux_at=9)


@meaning("LSTM", "UNIDIRECTIONAL_SEQUENCE_LSTM", carry=Carry.OWN)
def _lstm(call: Call) -> Truth:
    if call.operator.name == "LSTM" and call.option("kernel_type") != "FULL":
        raise Uncovered("it is the basic LSTM, which only the first converter wrote")
    return _one_way(call, LstmCell(call, 1, 18, norms=20))


@meaning("BIDIRECTIONAL_SEQUENCE_LSTM", carry=Carry.OWN)
def _bidirectional_lstm(call: Call) -> list[Truth]:
    cells = LstmCell(call, 1, 35, auxiliary=40), LstmCell(call, 18, 37, auxiliary=44)
    return _both_ways(call, cells, aux_at=39)


@meaning("SVDF", carry=Carry.OWN)
def _svdf(call: Call) -> Truth:
    """Each filter remembers its last features, and each unit adds up `rank` filters over time."""
    x, variable, rank = call[0], call[4], call.option("rank")
    feature_weights, time_weights = matrix(call, 1), vector(call, 2)
    if feature_weights is None or time_weights is None:
        raise Undefined("it has no weights")
    batches, (filters, memory) = x.shape[0], call[2].shape
    features = feature_weights.times(Estimate.of(x, call.precision))
    features = in_steps_of(variable.tensor, features) if x.quantized else features
    old = Estimate.of(variable, call.precision).reshaped(batches, filters, memory)
    state = joined([old.arranged(lambda a: a[..., 1:]), features.arranged(np.atleast_3d)])
    _keep(call, variable, state)
    terms = (state * time_weights).reshaped(batches, -1, rank * memory)
    count = rank * memory + 1
    sums = terms.arranged(lambda array: array.sum(-1)).widened(
        call.precision.sum_error(count, terms.reach.sum(-1))
    )
    result = total([sums, *filter(None, [vector(call, 3)])], count).activated(call.activation)
    if not x.quantized:
        return _truth(call, result)
    truth = stored(call, result.value, result.error, _WHY)
    overflows = np.abs(sums.value) >= 2.0**31 * variable.scale * call[2].scale
    return truth.unsettled_at(overflows, Unsettled.INTEGER_OVERFLOW)
