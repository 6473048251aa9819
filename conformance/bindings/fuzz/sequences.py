"""Whole call sequences on two interpreters, right and wrong calls mixed.

Hypothesis draws moves without regard to state, which lets it shrink them freely. The state model
then decides what each move means here: a right call, a misuse, or nothing.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from conformance.bindings.fuzz.example import PLAIN, Example, Family
from conformance.bindings.fuzz.interpreter_state import (
    ADD_ONE,
    LOOKUP,
    SUBJECTS,
    SUBTRACT,
    InterpreterState,
)

_NAMES = ("a", "b")
_SHAPES = ((2,), (7,), (4,), (1,), (2, 3), (3, 1, 2), (33,))
_FIRST_LINKED_SEED = 22
_PATHS = ("link", "linked-folder", "link-then-parent", "hard-link", "link-chain", "readonly")
# Just past the sizes that a fixed table would have.
_CROWDS = (9, 17, 33, 65)
_REFUSED = {"expect": "refused"}
_MISUSES = frozenset(
    {
        *("write-unallocated", "invoke-unallocated", "invoke-unwritten", "read-early"),
        *("short-write", "long-write", "short-read", "bad-position", "failed-invoke"),
        *("use-after-close", "double-close", "wrong-result-type", "small-leak"),
    }
)


class Move(NamedTuple):
    verb: str
    who: int = 0
    seed: int = 0


class _Script:
    """Turns moves into steps, leaving out those that have an avoided hazard."""

    def __init__(self, avoided: frozenset[str]) -> None:
        self.avoided = avoided
        self.steps: list[Any] = []
        self.hazards: set[str] = set()
        self.interpreters: dict[str, InterpreterState] = {}
        self.held: dict[str, list[Any]] = {}

    def allows(self, hazard: str | None) -> bool:
        if hazard in self.avoided:
            return False
        self.hazards.update([hazard] if hazard else [])
        return True

    def play(self, move: Move) -> None:
        name = _NAMES[move.who if "two-interpreters" not in self.avoided else 0]
        if name not in self.interpreters:
            self.open(name, move.seed if move.verb == "open" else 0)
            if move.verb == "open":
                return
        state = self.interpreters[name]
        if move.verb == "open":
            if self.allows("reopen"):
                self.steps += [] if state.closed else [state.step("dispose")]
                self.open(name, move.seed)
        elif state.closed:
            self.steps += self.after_close(state, move)
        else:
            self.steps += _MOVES[move.verb](self, state, move.seed)

    def open(self, name: str, seed: int) -> None:
        subject = SUBJECTS[seed % len(SUBJECTS)]
        subject = subject if self.allows(subject.hazard) else ADD_ONE
        self.interpreters[name] = InterpreterState(name, subject, subject.shape)
        opening = {"model": subject.file, "as": name}
        if seed >= _FIRST_LINKED_SEED and self.allows("linked-path"):
            opening |= {"from": "path", "through": _PATHS[seed % len(_PATHS)]}
        self.steps.append({"open": opening})
        if len(self.interpreters) > 1:
            self.allows("two-interpreters")

    def finish(self) -> None:
        """Whatever went before, good runs must still be right, and held results unchanged."""
        for state in self.interpreters.values():
            self.steps += [] if state.closed else state.run(5)
        self.steps += [{"recall": k, "expect": {"values": v}} for k, v in self.held.items()]

    def after_close(self, state: InterpreterState, move: Move) -> list[Any]:
        if move.verb == "close":
            return [{"attempt": [state.step("close")]}] if self.allows("double-close") else []
        calls = {
            "write": state.writing(0, state.values(move.seed)),
            "invoke": state.step("invoke"),
            "read": state.step("read", output=0),
        }
        is_made = move.verb in calls and self.allows("use-after-close")
        return [calls[move.verb] | _REFUSED] if is_made else []

    def run(self, state: InterpreterState, seed: int) -> list[Any]:
        return state.run(seed)

    def resize(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.subject is not ADD_ONE or not self.allows("resize"):
            return []
        state.shape, state.allocated = _SHAPES[seed % len(_SHAPES)], False
        state.forget_data()
        return [state.step("resize", input=0, shape=list(state.shape))]

    def allocate(self, state: InterpreterState, seed: int) -> list[Any]:
        # Whether allocating again clears variables is left open.
        if state.allocated and (state.subject.stateful or not self.allows("allocate-again")):
            return []
        state.allocated = True
        state.forget_data()
        return [state.step("allocate")]

    def write(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.allocated:
            position = seed % state.subject.input_count
            return [state.write(position, seed)] if self.allows("lone-write") else []
        return self.misuse("write-unallocated", state, state.writing(0, state.values(seed)))

    def invoke(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.ready:
            return [state.invoke()] if self.allows("lone-invoke") else []
        hazard = "invoke-unwritten" if state.allocated else "invoke-unallocated"
        return self.misuse(hazard, state, state.step("invoke"))

    def read(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.result is not None:
            return [state.read()] if self.allows("read-again") else []
        return self.misuse("read-early", state, state.step("read", output=0))

    def misuse(self, hazard: str, state: InterpreterState, *steps: Any) -> list[Any]:
        """Steps that a binding may refuse or carry out. Variables would then be unknown."""
        if state.subject.stateful or not self.allows(hazard):
            return []
        state.forget_data()
        return [{"attempt": list(steps)}]

    def hold(self, state: InterpreterState, seed: int) -> list[Any]:
        if not self.allows("hold"):
            return []
        *steps, read = state.run(seed)
        name = f"result{len(self.held)}"
        self.held[name] = read["expect"]["values"]
        return [*steps, state.read(hold=name)]

    def wrong_size(self, state: InterpreterState, seed: int) -> list[Any]:
        count = int(np.prod(state.shape)) + (1 if seed % 2 else -1)
        if state.subject is not ADD_ONE or not state.allocated or not count:
            return []
        values = state.values(seed, (count,))
        read = state.step("read", output=0) | {"expect": {"values": (values + 1).tolist()}}
        hazard = "long-write" if seed % 2 else "short-write"
        return self.misuse(hazard, state, state.writing(0, values), state.step("invoke"), read)

    def short_read(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.result is None or state.subject.stateful or not self.allows("short-read"):
            return []
        into = {"dtype": "float32", "shape": [state.result.size - 1], "fill": 0}
        return [state.step("read", output=0, into=into) | _REFUSED]

    def bad_position(self, state: InterpreterState, seed: int) -> list[Any]:
        if not (state.allocated and self.allows("bad-position")):
            return []
        state.forget_data()
        return [state.writing(state.subject.input_count, state.values(seed)) | _REFUSED]

    def fail_invoke(self, state: InterpreterState, seed: int) -> list[Any]:
        if not (state.subject is LOOKUP and state.allocated and self.allows("failed-invoke")):
            return []
        state.forget_data()
        # Old runtimes check only that an index is not negative.
        return [state.writing(0, -1 - state.values(seed)), state.step("invoke") | _REFUSED]

    def reset(self, state: InterpreterState, seed: int) -> list[Any]:
        if not (state.subject.stateful and state.allocated and self.allows("reset")):
            return []
        state.memory, state.result = np.zeros(()), None
        return [state.step("reset")]

    def release_model(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.model_released or not self.allows("release-model"):
            return []
        state.model_released = True
        return [state.step("release", what="model")]

    def other_thread(self, state: InterpreterState, seed: int) -> list[Any]:
        return state.run_elsewhere(seed) if self.allows("other-thread") else []

    def together(self, state: InterpreterState, seed: int) -> list[Any]:
        lanes = [each for each in self.interpreters.values() if each.allocated and not each.closed]
        if len(lanes) < 2 or any(each.subject.stateful for each in lanes):
            return []
        if not self.allows("at-once"):
            return []
        steps = [step for at, each in enumerate(lanes) for step in each.run(seed + 3 * at)]
        return [{"together": {"times": 4, "steps": steps}}]

    def same_buffer(self, state: InterpreterState, seed: int) -> list[Any]:
        name = f"frame{len(self.steps)}"
        return state.runs_from_one_buffer(seed, name) if self.allows("same-buffer") else []

    def wrong_type(self, state: InterpreterState, seed: int) -> list[Any]:
        if state.result is None or state.subject.stateful or not self.allows("wrong-result-type"):
            return []
        return [state.read_as_another_type(seed)]

    def small_leak(self, state: InterpreterState, seed: int) -> list[Any]:
        """Whatever went before must not make later runs leak. It is slow, so it is rare."""
        if seed % 4 != 2 or not state.allocated or state.subject.stateful:
            return []
        if "small-leak" in self.hazards or not self.allows("small-leak"):
            return []
        return [{"leak": {"cycles": 32, "bytes": 400, "exact": True, "steps": state.run(seed)}}]

    def crowd(self, state: InterpreterState, seed: int) -> list[Any]:
        """Many more interpreters, which stay open beside this one."""
        if seed % 4 != 2 or "crowd" in self.hazards or not self.allows("crowd"):
            return []
        names = [f"extra{number}" for number in range(_CROWDS[seed // 4 % len(_CROWDS)])]
        return [{"open": {"model": SUBTRACT.file, "as": name}} for name in names]

    def collect(self, state: InterpreterState, seed: int) -> list[Any]:
        return ["collect"] if self.allows("collect") else []

    def close(self, state: InterpreterState, seed: int) -> list[Any]:
        state.closed = self.allows("close")
        return [state.step("close")] if state.closed else []


_MOVES: dict[str, Callable[[_Script, InterpreterState, int], list[Any]]] = {
    verb: getattr(_Script, verb)
    for verb in (
        *("run", "resize", "allocate", "write", "invoke", "read", "hold", "wrong_size"),
        *("short_read", "bad_position", "fail_invoke", "reset", "release_model", "collect"),
        *("close", "other_thread", "together", "same_buffer", "wrong_type", "small_leak", "crowd"),
    )
}


def _example(moves: Iterable[Move], avoided: frozenset[str] = frozenset()) -> Example:
    script = _Script(avoided)
    for move in moves:
        script.play(move)
    script.finish()
    hazards = frozenset(script.hazards)
    details: dict[str, Any] = {"why": "Each result depends only on the calls that were accepted."}
    return Example(
        f"A call sequence with {', '.join(sorted(hazards)) or 'good runs only'}",
        script.steps,
        level="safe" if hazards & _MISUSES else "core",
        routes=_routes(hazards),
        hazards=hazards,
        details=details | ({"unless": "results-are-views"} if "hold" in hazards else {}),
    )


def _routes(hazards: frozenset[str]) -> str | list[str]:
    # Raw bytes have no type to be wrong.
    if "wrong-result-type" in hazards:
        return "array" if "short-read" in hazards else "typed"
    if "short-read" in hazards:
        return ["array", "bytes", "buffers"]
    return "copying" if hazards & {"hold", "short-write", "long-write"} else "all"


def _strategy(avoided: frozenset[str]) -> st.SearchStrategy[Example]:
    seeds = st.integers(0, 27)
    verbs = st.sampled_from(["run", "run", "write", "invoke", "read", "resize", "open", *_MOVES])
    opening = st.builds(Move, st.just("open"), st.just(0), seeds)
    # Hypothesis keeps one list short, so a sequence is a list of bursts.
    burst = st.lists(st.builds(Move, verbs, st.integers(0, 1), seeds), min_size=1, max_size=6)
    bursts = st.lists(burst, min_size=1, max_size=6)
    return st.builds(lambda first, rest: _example(chain([first], *rest), avoided), opening, bursts)


def _witness(*verbs: str | Move, subject: int = 0) -> Example:
    moves = (Move(verb, seed=2) if isinstance(verb, str) else verb for verb in verbs)
    return _example([Move("open", seed=subject), *moves])


SEQUENCES = Family(
    "sequences",
    _strategy,
    {
        PLAIN: _witness("run"),
        **{s.hazard: _witness("run", subject=at) for at, s in enumerate(SUBJECTS) if s.hazard},
        "two-interpreters": _witness("run", Move("run", who=1, seed=9)),
        "reopen": _witness("run", Move("open")),
        "resize": _witness("run", Move("resize", seed=1)),
        "allocate-again": _witness("run", "allocate"),
        "lone-write": _witness("run", "write", "allocate"),
        "lone-invoke": _witness("run", "invoke"),
        "read-again": _witness("run", "read"),
        "hold": _witness("hold"),
        "reset": _witness("run", "reset", subject=3),
        "collect": _witness("run", "collect"),
        "release-model": _witness("release_model", "collect", subject=2),
        "close": _witness("run", "close"),
        "linked-path": _witness("run", subject=_FIRST_LINKED_SEED + 2),
        "other-thread": _witness("run", "other_thread"),
        "at-once": _witness("run", Move("run", who=1), "together"),
        "same-buffer": _witness("same_buffer"),
        "crowd": _witness("run", "crowd"),
        "small-leak": _witness("run", "small_leak"),
        "wrong-result-type": _witness("run", Move("wrong_type", seed=1)),
        "write-unallocated": _witness("write"),
        "invoke-unallocated": _witness("invoke"),
        "invoke-unwritten": _witness("allocate", "invoke"),
        "read-early": _witness("read"),
        "short-write": _witness("run", "wrong_size"),
        "long-write": _witness("run", Move("wrong_size", seed=1)),
        "short-read": _witness("run", "short_read"),
        "bad-position": _witness("run", "bad_position"),
        "failed-invoke": _witness("run", "fail_invoke", subject=2),
        "use-after-close": _witness("run", "close", "write", "invoke", "read"),
        "double-close": _witness("run", "close", "close"),
    },
)
