"""A model's outputs against those of the original that it was converted from."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from conformance.core.closeness import same
from conformance.core.elements import Array, string_array
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.models import TensorSummary
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec.checking import unknown
from conformance.core.wording import counted
from conformance.numerics.audit.results import Audit, Expectation, ExpectedOutput, Whose
from conformance.numerics.comparing.criteria import Criteria, output_names, real_values
from conformance.numerics.comparing.output_tally import OutputTally
from conformance.numerics.comparing.runs import OutputKey, outputs_on
from conformance.numerics.recording.drafts import call_sequences
from conformance.numerics.samples import Samples
from conformance.numerics.samples.arrays import StoredArray, stored_arrays
from conformance.numerics.samples.finding import files_of, kind_of

ExpectedFiles = Sequence[tuple[str | None, Path]]


@dataclass
class _Output:
    key: OutputKey
    tensor: TensorSummary
    stored: list[StoredArray] = field(default_factory=list)

    def __str__(self) -> str:
        signature, name = self.key
        return f"{signature}:{name}" if signature is not None else self.tensor.name or name


class Expected:
    """Raises ConformanceError at once for names and files that do not suit the model."""

    def __init__(
        self, path: Path, samples: Samples, files: ExpectedFiles, criteria: Criteria
    ) -> None:
        self._path, self._samples, self._criteria = path, samples, criteria
        model = samples.model
        criteria.check_names(model)
        self._all = [_Output((None, str(at)), tensor) for at, tensor in enumerate(model.outputs)]
        for key, signature in model.signatures.items():
            named = signature.outputs.items() if signature.subgraph else ()
            self._all += [_Output((key, name), tensor) for name, tensor in named]
        for label, given in files:
            found = files_of(given)
            for file in [each for each in found if kind_of(each) == "array"] or found[:1]:
                self._take(label, stored_arrays(file))
        self._outputs = [output for output in self._all if output.stored]

    def _take(self, label: str | None, arrays: list[StoredArray]) -> None:
        if label and len(arrays) > 1:
            output = self._named(label)
            names = output_names(self._samples.model, output.tensor)
            if len(own := [stored for stored in arrays if stored.key in names]) != 1:
                keys = ", ".join(str(stored.key) for stored in arrays)
                raise ConformanceError(
                    f"{arrays[0].file} holds the arrays {keys}; one must be named {label!r}"
                )
            arrays = own
        for stored in arrays:
            stored.load()
            name = stored.key if stored.position is None else str(stored.position)
            is_the_only = len(arrays) == len(self._all) == 1
            self._named(label or (None if is_the_only else name)).stored.append(stored)

    def _named(self, name: str | None) -> _Output:
        model = self._samples.model
        meant = [x for x in self._all if name in (None, *output_names(model, x.tensor))]
        if not meant:
            known = dict.fromkeys(n for x in self._all for n in output_names(model, x.tensor))
            raise ConformanceError(f"--expect: {unknown('output', str(name), known)}")
        fed = [output for output in meant if not self._samples.not_given(output.key[0])]
        if not fed:
            lacking = min((self._samples.not_given(x.key[0]) for x in meant), key=len)
            raise ConformanceError(
                "--expect needs the inputs that gave those outputs: "
                f"give {', '.join(map(repr, lacking))} with --input"
            )
        if len(fed) > 1:
            choices = ", ".join(map(str, fed))
            raise ConformanceError(f"--expect: say which output is meant, as NAME=...: {choices}")
        return fed[0]

    def judged(self, audit: Audit, session: Session, options: RunOptions) -> Expectation:
        """With the audit's remedies tried, which tell whose a difference is."""
        try:
            outputs = self._compared(session, options)
        except _NoResult:
            if not audit.findings:
                raise
            outputs = []
        met = bool(outputs) and all(output.met for output in outputs)
        return Expectation(met=met, whose=None if met else _whose(audit), outputs=outputs)

    def are_met(self, session: Session) -> bool | None:
        try:
            return all(output.met for output in self._compared(session, UNCHOSEN))
        except ConformanceError:
            return None

    def _compared(self, session: Session, options: RunOptions) -> list[ExpectedOutput]:
        runs = defaultdict(list)
        for output in self._outputs:
            # Signatures that share state are called in turn, as a recording calls them.
            sequences = call_sequences(self._samples.model).values()
            runs[next((tuple(keys) for keys in sequences if output.key[0] in keys), ())].append(
                output
            )
        return [
            compared
            for keys, outputs in runs.items()
            for compared in self._run(session, options, list(keys), outputs)
        ]

    def _run(
        self, session: Session, options: RunOptions, keys: list[str], outputs: list[_Output]
    ) -> Iterator[ExpectedOutput]:
        samples, count = self._samples, self._samples.given(outputs[0].key[0])
        rows = [_Rows(output) for output in outputs]
        tallies = [OutputTally(output.tensor, samples, self._criteria) for output in outputs]
        run = outputs_on(session, self._path, samples, keys, options)
        with closing(run):
            for sample, arrays in run:
                if isinstance(arrays, str):
                    raise _NoResult(f"--expect: {session.choice.label} cannot run it: {arrays}")
                for each, tally in zip(rows, tallies, strict=True):
                    if sample and (sample.number < count or each.has_more):
                        tally.add(sample.origin, *each.beside(arrays[each.output.key], count))
        for each, tally in zip(rows, tallies, strict=True):
            if each.has_more:
                raise each.miscounted("more", count)
            compared = tally.summed_up("", str(each.output), None)
            yield ExpectedOutput(
                **compared.model_dump(include=set(ExpectedOutput.model_fields)),
                largest_error=compared.movement.max_abs_error if compared.movement else None,
                met=not compared.moved_too_far,
            )


class _NoResult(ConformanceError):
    """There is nothing to compare, which may be the runtime's fault."""


class _Rows:
    """An output's expected arrays in turn. Only its result tells one sample from a stack."""

    def __init__(self, output: _Output) -> None:
        self.output, self._files, self._stack = output, list(output.stored), list[Array]()

    @property
    def has_more(self) -> bool:
        return bool(self._files or self._stack)

    def miscounted(self, word: str, count: int) -> ConformanceError:
        given = counted(count, "sample")
        return ConformanceError(f"--expect has {word} results for {self.output} than the {given}")

    def beside(self, result: Array, count: int) -> tuple[Array, Array]:
        """The next one and the result, in one type and shape."""
        if not self.has_more:
            raise self.miscounted("fewer", count)
        if not self._stack:
            self._file = (stored := self._files.pop(0)).file
            whole = stored.load()
            is_one = (
                _fits(whole.shape, result, self.output.tensor) or not whole.ndim or not len(whole)
            )
            self._stack = [whole] if is_one else [whole[at, ...] for at in range(len(whole))][::-1]
            self._shape = list(whole.shape)
        expected = np.asarray(self._stack.pop())
        if not _fits(expected.shape, result, self.output.tensor):
            raise _NoResult(
                f"{self._file} does not suit output {str(self.output)!r}: its shape is "
                f"{self._shape}, not {list(result.shape)} or a stack of those"
            )
        return self._of_one_type(expected.reshape(result.shape), result)

    def _of_one_type(self, expected: Array, result: Array) -> tuple[Array, Array]:
        tensor, kind = self.output.tensor, expected.dtype.kind
        if result.dtype.hasobject and kind in "SU":
            texts = [x.encode() if kind == "U" else bytes(x) for x in expected.flat]
            return string_array(texts, result.shape), result
        if tensor.quantization and result.dtype.kind in "iu" and kind == "f":
            return expected.astype(np.float32), real_values(tensor, result).astype(np.float32)
        if kind in ("biufc" if result.dtype.kind == "c" else "biuf") and not result.dtype.hasobject:
            with np.errstate(all="ignore"):
                cast = expected.astype(result.dtype)
            if result.dtype.kind not in "biu" or same(cast, expected).all():
                return cast, result
        raise ConformanceError(
            f"{self._file} does not suit output {str(self.output)!r}: "
            f"its {expected.dtype} values cannot be held in {tensor.dtype}"
        )


def _fits(shape: Sequence[int], result: Array, tensor: TensorSummary) -> bool:
    """Axes of one do not matter. Some bindings give their results flat."""
    own = tensor.shape if result.shape == (math.prod(tensor.shape),) else result.shape
    return [size for size in shape if size != 1] == [size for size in own if size != 1]


def _whose(audit: Audit) -> Whose:
    if not audit.findings:
        return "conversion or inputs" if audit.verdict == "right" else "unknown"
    cured = [each.meets_expected for each in audit.remedies if each.meets_expected is not None]
    return "both" if cured and not any(cured) else "runtime"
