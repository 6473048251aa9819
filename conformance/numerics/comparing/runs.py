"""Running a model on both sides in step, so that only one sample's outputs are held at a time."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from conformance.core.differences.movement import severity
from conformance.core.elements import Array
from conformance.core.engine.both_sides import at_once
from conformance.core.engine.computed import Computed
from conformance.core.engine.session import Session
from conformance.core.engine.verdict import PASS
from conformance.core.errors import SetupError
from conformance.core.models import TensorSummary
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import Case, CaseBuilder
from conformance.core.spec.actions import Call
from conformance.core.spec.model_trial import ModelTrial
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.comparing.output_tally import OutputTally
from conformance.numerics.comparing.results import OutputComparison
from conformance.numerics.recording.drafts import Stop, call_sequences, slug
from conformance.numerics.recording.variety import Variety, digest_of
from conformance.numerics.samples import Sample, Samples

OutputKey = tuple[str | None, str]
"""A signature's key and its name for an output, or None and a position in the main graph."""

_Arrays = dict[OutputKey, Array]

_Steps = Generator[tuple[Sample | None, list[Computed]], None, None]
"""Each sample with what both sides made of it. There is no sample for a failure to close."""


@dataclass(frozen=True)
class Stopped:
    """A run that one side or both did not finish."""

    case_id: str
    old: Stop | None
    new: Stop | None

    @property
    def by_refusal(self) -> bool:
        return all(stop.outcome == "fail" for stop in (self.old, self.new) if stop)

    @property
    def is_lacked(self) -> bool:
        """A binding has no call for it, which no second run would change."""
        return all(stop.outcome == "unsupported" for stop in (self.old, self.new) if stop)


@dataclass
class Outputs:
    compared: list[OutputComparison] = field(default_factory=list)
    stopped: list[Stopped] = field(default_factory=list)
    runs: int = 0
    """How many runs both sides finished."""
    digests: dict[str, list[bytes]] = field(default_factory=dict)
    """Of each side's outputs, for the runs that both finished."""
    tell: bool = False
    """Whether any output followed the inputs."""
    warnings: list[str] = field(default_factory=list)


def compare_outputs(
    sessions: Sequence[Session],
    path: Path,
    samples: Samples,
    criteria: Criteria,
    is_wanted: Callable[[str], bool],
) -> Outputs:
    """The main graph and each signature are a run of every sample, as a recording has them."""
    outputs = Outputs()
    in_main: dict[int, OutputComparison] = {}
    for part, keys in {"outputs": [], **call_sequences(samples.model)}.items():
        case_id = f"{slug(path.stem)}/{part}"
        if not is_wanted(case_id):
            continue
        run = _Run(samples, criteria, keys)
        if stops := run.finish(sessions, _in_step(sessions, path, samples, keys)):
            outputs.stopped.append(Stopped(case_id, *stops))
        elif run.tallies:
            outputs.runs += 1
            outputs.digests[case_id] = run.digests
            outputs.tell |= not run.variety.tells_nothing
        for (signature, name), tally in run.tallies.items():
            shown_name = name if keys else tally.tensor.name or name
            output = tally.summed_up(case_id, shown_name, signature)
            if not keys:
                in_main[id(tally.tensor)] = output
            elif (twin := in_main.get(id(tally.tensor))) and _figures(twin) == _figures(output):
                continue
            outputs.compared.append(output)
        if not keys:
            outputs.warnings = run.variety.warnings()
    return outputs


class _Run:
    def __init__(self, samples: Samples, criteria: Criteria, keys: list[str]) -> None:
        self._samples, self._criteria, self._keys = samples, criteria, keys
        self._nan_went_in = False
        self.digests = [b"", b""]
        self.tallies: dict[OutputKey, OutputTally] = {}
        self.variety = Variety()

    def finish(self, sessions: Sequence[Session], steps: _Steps) -> list[Stop | None]:
        """Each side's stop, if either had one."""
        with closing(steps):
            for sample, results in steps:
                stops = [stop_of(*each) for each in zip(sessions, results, strict=True)]
                if any(stops):
                    return stops
                assert sample is not None
                old, new = map(_arrays, results)
                if old.keys() != new.keys():
                    return [_lack(old, new), _lack(new, old)]
                self._add(sample, old, new, results)
        return []

    def _add(self, sample: Sample, old: _Arrays, new: _Arrays, results: Sequence[Computed]) -> None:
        self.variety.add_inputs(sample)
        in_state = self._nan_went_in and self._samples.model.stateful
        self._nan_went_in = in_state or _holds_nan(sample, self._keys)
        self.digests = [
            digest_of([np.frombuffer(earlier, np.uint8), *(arrays[key] for key in sorted(old))])
            for earlier, arrays in zip(self.digests, (old, new), strict=True)
        ]
        for key in old:
            tensor = _tensor(self._samples, key)
            before, after = _shaped_alike(old[key], new[key], results)
            tally = self.tallies.setdefault(key, OutputTally(tensor, self._samples, self._criteria))
            tally.add(sample.origin, before, after, nan_went_in=self._nan_went_in)
            step = self._samples.operators.dequantized.get(tensor.name)
            for array in (before, after):
                tolerance = partial(self._criteria.tolerances.of, tensor, array, step)
                self.variety.add_output(tensor, array, tolerance)


def _holds_nan(sample: Sample, keys: list[str]) -> bool:
    called = [array for key in keys for array in (sample.signature(key) or {}).values()]
    arrays = called if keys else sample.main
    return any(each.dtype.kind in "fcV" and np.isnan(each).any() for each in arrays)


def _lack(given: _Arrays, by_other: _Arrays) -> Stop | None:
    names = ", ".join(repr(key[1]) for key in by_other if key not in given)
    return Stop("call", f"no output {names}", "fail") if names else None


def stop_of(session: Session, computed: Computed) -> Stop | None:
    verdict = computed.verdict
    if verdict.mismatch is None:
        return None
    if verdict.mismatch.code in ("no-kernels", "not-run"):
        raise SetupError(f"{session.choice.label}: {verdict.mismatch.message}")
    cause = verdict.mismatch.refusal or f"{verdict.outcome}: {verdict.mismatch.message}"
    return Stop(verdict.step.verb if verdict.step else "close", cause, verdict.outcome)


def _in_step(sessions: Sequence[Session], path: Path, samples: Samples, keys: list[str]) -> _Steps:
    parts = _parts(path, samples, keys)
    current = next(parts, None)

    def feed() -> Iterator[Case]:
        while current:
            yield current[1]

    old, new = (session.stream(feed()) for session in sessions)
    with closing(old), closing(new):
        while current:
            results = at_once(next, [old, new])
            yield current[0], results
            current = next(parts, None)
        ends = [next(stream, None) for stream in (old, new)]
        if any(ends):
            yield None, [end or Computed(PASS) for end in ends]


def outputs_on(
    session: Session, path: Path, samples: Samples, keys: list[str], options: RunOptions
) -> Generator[tuple[Sample | None, _Arrays | str], None, None]:
    """Each sample with its outputs on one backend, or with why the run stopped."""
    current = None

    def feed() -> Iterator[Case]:
        nonlocal current
        for sample, case in _parts(path, samples, keys, options):
            current = sample
            yield case

    with closing(session.stream(feed())) as stream:
        for computed in stream:
            stop = stop_of(session, computed)
            yield current, str(stop) if stop else _arrays(computed)


def _parts(
    path: Path, samples: Samples, keys: list[str], options: RunOptions = UNCHOSEN
) -> Iterator[tuple[Sample, Case]]:
    builder, model = CaseBuilder(), samples.model
    trial = ModelTrial(builder, path, model.inputs, options)
    for sample in samples:
        if keys:
            calls = {key: arrays for key in keys if (arrays := sample.signature(key)) is not None}
            if not calls:
                continue
            for key, arrays in calls.items():
                builder.call(key, arrays)
        else:
            trial.invoke(sample.main)
            for position in range(len(model.outputs)):
                builder.read(position)
        yield sample, builder.case()


def _arrays(computed: Computed) -> _Arrays:
    arrays: _Arrays = {
        (None, str(position)): array for position, array in enumerate(computed.arrays)
    }
    for step, named in computed.calls.items():
        assert isinstance(step.action, Call)
        arrays |= {(step.action.key, name): array for name, array in named.items()}
    return arrays


def _tensor(samples: Samples, key: OutputKey) -> TensorSummary:
    signature, name = key
    model = samples.model
    return (
        model.outputs[int(name)] if signature is None else model.signatures[signature].outputs[name]
    )


def _shaped_alike(old: Array, new: Array, results: Sequence[Computed]) -> tuple[Array, Array]:
    """A binding that gives elements without a shape takes the other side's."""
    if old.size != new.size or not any(each.shapeless for each in results):
        return old, new
    shape = new.shape if results[0].shapeless else old.shape
    return old.reshape(shape), new.reshape(shape)


def _figures(output: OutputComparison) -> tuple[object, ...]:
    """A signature's output with the figures of the main graph's would only repeat them."""
    size = output.movement and [f"{figure:.3g}" for figure in severity(output.movement)]
    return output.moved_samples, size, output.broken, output.other_form, output.new_nans
