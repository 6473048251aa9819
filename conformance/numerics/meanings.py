"""A user's own custom operators, each as a function in numpy. `--meanings` loads such a file."""

import inspect
import runpy
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.core.errors import SetupError
from conformance.core.models import Tensor
from conformance.numerics.evaluator.call import Call, Operand, is_quantized
from conformance.numerics.evaluator.custom_options import flex_map
from conformance.numerics.evaluator.registry import CUSTOM, MEANINGS, Carry, Meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, is_float

__all__ = ["Within", "meaning"]

_Function = TypeVar("_Function", bound=Callable[..., Any])

_ROUNDINGS = 64
_BY_DEFAULT = f"Its stated meaning is allowed {_ROUNDINGS} roundings of its largest result."
_AS_STATED = "Its stated meaning gives the bound."


@dataclass(frozen=True)
class Within:
    """A result, and how far from it each element may be."""

    value: ArrayLike
    error: ArrayLike


def meaning(name: str) -> Callable[[_Function], _Function]:
    """States that a function gives the results of the custom operator of this name."""
    if not isinstance(name, str):
        raise TypeError('@meaning takes the name of a custom operator, as in @meaning("Sinh")')
    if name in MEANINGS:
        raise ValueError(f"{name} is a builtin operator, whose meaning cannot be changed")

    def register(function: _Function) -> _Function:
        CUSTOM[name] = Meaning(_Stated(name, function), Carry.NEVER)
        return function

    return register


@contextmanager
def meanings_from(files: Iterable[Path]) -> Iterator[None]:
    """Runs the files. Their meanings hold until the end of the block, also over bundled ones."""
    bundled = dict(CUSTOM)
    try:
        for file in files:
            _load(file)
        yield
    finally:
        CUSTOM.clear()
        CUSTOM.update(bundled)


def _load(file: Path) -> None:
    before = dict(CUSTOM)
    if not file.is_file():
        raise SetupError(f"there is no file of meanings at {file}")
    try:
        runpy.run_path(str(file))
    # An exit with 0 must not pass for the command's own.
    except (Exception, SystemExit) as error:
        raise SetupError(f"cannot load the meanings: {_described(error, str(file))}") from error
    if before == CUSTOM:
        raise SetupError(f"{file} states no meaning: no function in it has @meaning")


def _described(error: BaseException, file: str) -> str:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    where = f"{file}:{frames[-1].lineno}" if frames else file
    return f"{where}: {type(error).__name__}: {error}"


@dataclass(frozen=True, eq=False)
class _Stated:
    name: str
    function: Callable[..., Any]

    def __call__(self, call: Call) -> list[Truth]:
        inputs = [operand and _given(operand) for operand in call.operands]
        content, outputs = call.operator.custom_options, call.operator.outputs
        try:
            # numpy's own functions have no signature.
            is_ufunc = isinstance(self.function, np.ufunc)
            wants_options = (
                not is_ufunc and "options" in inspect.signature(self.function).parameters
            )
            options = flex_map(content) if content else {}
            keywords = {"options": content if options is None else options} if wants_options else {}
            results = self.function(*inputs, **keywords)
            results = results if isinstance(results, tuple) else (results,)
            if len(results) != len(outputs):
                raise ValueError(f"it gave a tuple of {len(results)} for {len(outputs)} outputs")
            return [_truth(call, *pair) for pair in zip(outputs, results, strict=True)]
        except NotImplementedError as error:
            raise Uncovered(f"its stated meaning leaves this form out: {error}") from error
        except Uncovered:
            raise
        except (Exception, SystemExit) as error:
            code = getattr(self.function, "__code__", None)
            cause = _described(error, code.co_filename if code else self.name)
            raise SetupError(f"the meaning of {self.name} failed: {cause}") from error


def _given(operand: Operand) -> Array:
    """A copy, which the function may change."""
    return np.array(operand.data if operand.whole else operand.real)


def _truth(call: Call, output: Tensor, result: object) -> Truth:
    value, error = (result.value, result.error) if isinstance(result, Within) else (result, None)
    if value is None:
        raise ValueError("it returned None")
    if error is not None and not (np.asarray(error) >= 0)[~np.isnan(np.asarray(error))].all():
        raise ValueError("an error is negative")
    if output.dtype == "string":
        return Truth.exact(np.asarray(value, object))
    real = widened(np.asarray(value))
    bound = np.broadcast_to(np.asarray(0 if error is None else error, np.float64), real.shape)
    if not (is_float(output.dtype) or is_quantized(output)):
        truth = Truth.exact(np.asarray(value).astype(output.dtype))
        return truth if error is None else replace(truth, bound=bound, why=_AS_STATED)
    if error is not None:
        # However exact the arithmetic, the result must fit its type.
        return stored(
            call, real, bound + call.roundings(1) * np.abs(real), _AS_STATED, output=output
        )
    largest = np.abs(real).max(initial=0, where=np.isfinite(real))
    return stored(call, real, call.roundings(_ROUNDINGS) * largest, _BY_DEFAULT, output=output)
