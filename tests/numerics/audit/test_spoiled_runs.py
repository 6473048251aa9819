"""Whichever of an audit's runs goes wrong, and though only once, there is a finding."""

import itertools

import numpy as np
import pytest

from conformance.core.models import Graph, build_model
from conformance.core.run_options import RunOptions
from conformance.numerics.audit import audit_model
from conformance.numerics.audit.runner import RunFailed, Runner, Seen
from conformance.numerics.samples import SampleRequest, Samples
from tests.numerics.audit.examining import X, blamed, examined
from tests.numerics.audit.graphs import apply, branches, chain, running_sum

KINDS = {"wrong": "wrong values", "fail": "refusal", "crash": "crash", "timeout": "hang"}
MODELS = {
    "chain": ([chain("SIN", "NEG", "COS", "ABS", "TANH")], [[X], [-X]]),
    "branches": (branches(chain("SIN"), chain("COS", "NEG")), [[X]]),
    "state": (running_sum(), [[X[0, :3]]] * 2),
}


class SpoiledOnce(Runner):
    def __init__(self, session, how=None, at=None):
        super().__init__(session)
        self.how, self.at, self.runs = how, at, 0

    def run(self, *arguments, **options):
        is_spoiled, self.runs = self.runs == self.at, self.runs + 1
        if is_spoiled and self.how != "wrong":
            raise RunFailed(self.how, "spoiled", 0)
        for seen in super().run(*arguments, **options):
            yield Seen({t: array + 1 for t, array in seen.arrays.items()}) if is_spoiled else seen


@pytest.mark.parametrize("how", KINDS)
@pytest.mark.parametrize("model", MODELS)
def test_each_run_that_is_spoiled_gives_a_finding(session, model, how):
    graphs, steps = MODELS[model]
    sound = SpoiledOnce(session)
    assert not examined(sound, *graphs, steps=steps).faults

    for at in range(sound.runs):
        found = examined(SpoiledOnce(session, how, at), *graphs, steps=steps)

        assert {kind for kind, _ in blamed(found)} == {KINDS[how]}, at


def test_a_garbled_reply_leaves_something_unchecked(session):
    graphs, steps = MODELS["chain"]
    examined(sound := SpoiledOnce(session), *graphs, steps=steps)

    for at in range(sound.runs):
        assert examined(SpoiledOnce(session, "error", at), *graphs, steps=steps).tally.gaps, at


def test_an_output_that_no_operator_computes_is_judged(session):
    graph = chain("NEG")
    graph.outputs.append(graph.inputs[0])

    class Spoiling(Runner):
        def run(self, *arguments, **options):
            for seen in super().run(*arguments, **options):
                yield Seen({**seen.arrays, graph.inputs[0]: X + 1})

    assert not examined(Runner(session), graph).faults
    assert blamed(examined(Spoiling(session), graph)) == [("wrong values", [])]


def test_a_refusal_is_not_laid_on_a_custom_operator_that_the_backend_has(session):
    class Refusing(Runner):
        def run(self, subject, steps, *arguments, **options):
            names = [operator.name for operator in subject.graph.operators]
            if names == ["Mine"]:
                return iter([])
            if "Mine" in names:
                raise RunFailed("fail", "not together", 0)
            return super().run(subject, steps, *arguments, **options)

    assert blamed(examined(Refusing(session), chain("SIN", "Mine"))) == [
        ("refusal", ["SIN", "Mine"])
    ]


def test_a_fault_outlasts_the_change_to_safer_samples(session, tmp_path, monkeypatch):
    graph = Graph()
    graph.outputs.append(apply(graph, "NEG", graph.input("x", "float32", [2])))
    (path := tmp_path / "model.tflite").write_bytes(build_model(graph))
    numbers, real = itertools.count(), Runner.run

    def run(self, subject, steps, *arguments, **options):
        """The first batch is wrong once, and the second is one that the model cannot take."""
        number = next(numbers)
        if number == 0:
            return real(self, subject, [[np.float32([9, 9])]] * len(steps), *arguments, **options)
        if subject.file and len(steps) == 3 and not has_relented():
            raise RunFailed("fail", "not these", 0)
        return real(self, subject, steps, *arguments, **options)

    refusals = itertools.count()

    def has_relented():
        return next(refusals) >= 2

    monkeypatch.setattr(Runner, "run", run)

    result = audit_model(
        session, path, Samples(path, SampleRequest(steps=11)), options=RunOptions("builtin")
    )

    assert next(refusals) > 3
    assert ([each.kind for each in result.findings], result.gaps) == (["wrong values"], [])
