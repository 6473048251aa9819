"""Examining a large graph a part at a time, each as a model of its own.

Each part is given what the one before it gave. The graph as it is, is right if its outputs are
those of this chain, bit for bit. If they are not, its own tensors at the borders are judged.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import psutil

from conformance.core.elements import Array
from conformance.core.models import Tensor
from conformance.numerics.audit.division import Division
from conformance.numerics.audit.judging import AMPLIFIED, VARIES, Judging
from conformance.numerics.audit.runner import Digests, RunFailed, Seen
from conformance.numerics.audit.subject import Activations, Cut, Steps, Subject
from conformance.numerics.audit.tracing import activations, passed_on_wrongly, types_lacked
from conformance.numerics.audit.walk import reshaped
from conformance.numerics.evaluator.uncovered import RANDOM

_Values = list[dict[Tensor, Array]]


@dataclass
class InParts:
    division: Division
    whole: Subject
    """The division's subject, as the file that is run."""
    judging: Judging
    examine: Callable[[Subject, Steps], bool]
    """Gives whether to go on."""
    chain_differs: bool
    """On earlier samples, so that it is not worth trying."""

    def judge(self, steps: Steps, *, whole_may_run: bool) -> None:
        """Raises RunFailed if the whole does not run, once the parts have been examined."""
        division, runner = self.division, self.judging.runner
        division.avoid(types_lacked(runner, division.crossing_tensors))
        count = len(steps) if self.whole.stateful else division.steps_at_once()
        failure = None
        for start in range(0, len(steps), count):
            group = steps[start : start + count]
            try:
                plain = self._plain(group) if whole_may_run and not failure else None
            except RunFailed as failed:
                failed.step += start
                failure, plain = failed, None
            if plain is None:
                self._chain(group)
            else:
                self._judge_group(group, plain)
        if failure:
            raise failure

    def _judge_group(self, steps: Steps, plain: list[Digests]) -> None:
        if not self.chain_differs:
            chain = self._chain(steps)
            if chain is None or all(map(_agree, chain, plain)) or self.judging.faults.root_causes():
                return
            if self._plain(steps) != plain:
                random = (each for each in self.whole.graph.operators if each.name in RANDOM)
                self.judging.tally.note_gap(VARIES, random)
                return
        self.chain_differs = self._judge_own_borders(steps, plain)
        if not self.chain_differs:
            self.judging.tally.note_gap(AMPLIFIED)
            self._chain(steps)

    def _plain(self, steps: Steps) -> list[Digests]:
        run = list(self.judging.runner.run(self.whole, steps))
        if fault := passed_on_wrongly(self.whole, steps, run):
            self.judging.faults.add(fault)
        return [Seen(_shaped(seen)).digests() for seen in run]

    def _chain(self, steps: Steps) -> list[Digests] | None:
        """The graph's outputs as the parts give them. None if it was given up."""
        division, outputs = self.division, [Digests() for _ in steps]
        start, values = 0, self._inputs(steps)
        while start < division.last:
            end = division.borders_after(start)[0]
            if (cut := self._examined(start, end, values)) is None:
                return None
            results = self._results(cut)
            for digests, arrays in zip(outputs, results, strict=True):
                digests |= Seen(_only(arrays, self.whole.graph.outputs)).digests()
            start, values = end, self._carried(end, values, results)
            del cut, results
        return outputs

    def _judge_own_borders(self, steps: Steps, plain: Sequence[Digests]) -> bool:
        """Whether borders were found that can be opened without changing the outputs."""
        start, values = 0, self._inputs(steps)
        while start < self.division.last:
            for end in self.division.borders_after(start):
                if (own := self._at_border(end, steps, plain)) is not None:
                    break
            else:
                return False
            if (cut := self._examined(start, end, values)) is None:
                return True
            self._judge_own(cut, own, end, steps)
            start, values = end, self._carried(end, values, own)
        return True

    def _judge_own(self, cut: Cut, own: _Values, end: int, steps: Steps) -> None:
        """What the whole graph made of a part's inputs."""
        result = [Seen({c: at[t] for c, t in cut.originals.items() if t in at}) for at in own]
        earlier = self.judging.faults.root_causes()
        self.judging.judge_result(cut.subject, cut.steps, result)
        for fault in self.judging.faults.root_causes():
            if fault not in earlier and fault.unreduced:
                fault.subject, fault.steps = self.whole.opened(self._added(end)), steps

    def _at_border(self, end: int, steps: Steps, plain: Sequence[Digests]) -> _Values | None:
        try:
            run = list(self.judging.runner.run(self.whole, steps, self._added(end)))
        except RunFailed:
            return None
        own = [_shaped(seen) for seen in run]
        return own if all(map(_agree, plain, (Seen(each).digests() for each in own))) else None

    def _added(self, border: int) -> list[Tensor]:
        return [t for t in self.division.crossing(border) if t not in self.whole.graph.outputs]

    def _examined(self, start: int, end: int, values: Activations) -> Cut | None:
        if (cut := self.division.part(start, end, values)) is None:
            rest = self.whole.graph.operators[start:]
            self.judging.tally.miss(self.whole, rest, "its part of a large graph cannot be run")
            return None
        cut = cut.as_real()
        if self.division.is_oversized(start, end):
            # Both processes' allocators keep what earlier parts took.
            self.judging.runner.session.restart()
            if hasattr(psutil, "heap_trim"):
                psutil.heap_trim()
        return cut if self.examine(cut.subject, cut.steps) else None

    def _results(self, cut: Cut) -> _Values:
        """The evaluator's, of a part that does not run."""
        runner = self.judging.runner
        results: Activations
        try:
            results = [_shaped(seen) for seen in runner.run(cut.subject, cut.steps)]
        except RunFailed:
            results = activations(runner, cut.subject, cut.steps, None)
        return [{t: at[copy] for copy, t in cut.originals.items() if copy in at} for at in results]

    def _inputs(self, steps: Steps) -> _Values:
        return [dict(zip(self.whole.graph.inputs, inputs, strict=True)) for inputs in steps]

    def _carried(self, border: int, before: _Values, results: _Values) -> _Values:
        kept = [*self.whole.graph.inputs, *self.division.crossing(border)]
        return [_only(old | new, kept) for old, new in zip(before, results, strict=True)]


def _only(arrays: dict[Tensor, Array], tensors: Sequence[Tensor]) -> dict[Tensor, Array]:
    return {tensor: arrays[tensor] for tensor in tensors if tensor in arrays}


def _agree(some: Digests, all_of_them: Digests) -> bool:
    return some.items() <= all_of_them.items()


def _shaped(seen: Seen) -> dict[Tensor, Array]:
    return {t: array if seen.shaped else reshaped(array, t) for t, array in seen.arrays.items()}
