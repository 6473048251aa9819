"""The verdict on a model, from made-up audits and outputs."""

from types import SimpleNamespace

import numpy as np
import pytest

from conformance.core.differences.changes import Change
from conformance.core.earned.exits import exit_status
from conformance.core.errors import ConformanceError
from conformance.core.models import ModelSummary, Quantization, TensorSummary
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.comparing.output_tally import OutputTally
from conformance.numerics.comparing.results import AuditFinding, Measure, SideAudit
from conformance.numerics.comparing.side_audits import NOT_ASKED
from conformance.numerics.comparing.verdicts import judge_model
from conformance.numerics.recording.tolerances import Tolerances
from conformance.numerics.samples.operators import Operators


def tallied(pairs, criteria=None, dtype="float32", quantization=None, **keywords):
    tensor = TensorSummary("scores", dtype, (), (), quantization)
    samples = SimpleNamespace(model=ModelSummary(outputs=(tensor,)), operators=Operators())
    tally = OutputTally(tensor, samples, criteria or Criteria())
    for number, pair in enumerate(pairs):
        tally.add(f"frame {number}", *(np.array(side, dtype) for side in pair), **keywords)
    return tally.summed_up("m/outputs", "scores", None)


def wrong_at(*positions, kind="wrong values", also=()):
    findings = [
        AuditFinding(
            kind=kind,
            operators=["ADD"],
            places=[(0, each) for each in (at, *also)],
            title=f"ADD #{at}",
            message="",
        )
        for at in positions
    ]
    return SideAudit(operators=9, checked=9, findings=findings)


RIGHT, UNAUDITED = wrong_at(), SideAudit(unchecked="it is custom")
PARTLY = SideAudit(operators=9, checked=8, unchecked="it is custom")
SAME, NEAR, FAR, NAN = (tallied([([1], [new])]) for new in (1, 1.00001, 1.1, np.nan))


def status(judgement):
    return exit_status(wrong=judgement.worse, unchecked=bool(judgement.unchecked))


@pytest.mark.parametrize(
    ("old", "new", "output", "verdict", "exit"),
    [
        (RIGHT, RIGHT, SAME, "same", 0),
        (RIGHT, RIGHT, NEAR, "drift", 0),
        (RIGHT, RIGHT, FAR, "drift", 1),
        (RIGHT, RIGHT, NAN, "regression", 1),
        (RIGHT, wrong_at(3), NEAR, "regression", 1),
        (wrong_at(3), RIGHT, FAR, "fix", 0),
        (wrong_at(3), RIGHT, NAN, "fix", 0),
        (wrong_at(3), PARTLY, NAN, "fix", 3),
        (wrong_at(3), PARTLY, FAR, "fix", 3),
        (wrong_at(3), wrong_at(3), SAME, "wrong on both sides", 0),
        (wrong_at(3), wrong_at(3), FAR, "wrong on both sides", 1),
        (wrong_at(3, 5), wrong_at(3), FAR, "wrong on both sides", 0),
        (wrong_at(3), wrong_at(5), FAR, "regression", 1),
        (wrong_at(3), wrong_at(3, also=[5]), SAME, "regression", 1),
        (wrong_at(3), wrong_at(3, kind="crash"), SAME, "regression", 1),
        (wrong_at(3, kind="refusal"), wrong_at(3), SAME, "regression", 1),
        (wrong_at(3, kind="crash"), wrong_at(3, kind="refusal"), SAME, "wrong on both sides", 0),
        (PARTLY, PARTLY, SAME, "same", 0),
        (PARTLY, PARTLY, NEAR, "unjudged", 0),
        (PARTLY, PARTLY, FAR, "unjudged", 3),
        (PARTLY, PARTLY, NAN, "regression", 1),
        (PARTLY, RIGHT, FAR, "unjudged", 3),
        (RIGHT, PARTLY, SAME, "same", 3),
        (UNAUDITED, UNAUDITED, FAR, "unjudged", 3),
        (NOT_ASKED, NOT_ASKED, FAR, "unjudged", 1),
        (UNAUDITED, wrong_at(3), SAME, "wrong on both sides", 3),
        (wrong_at(3), UNAUDITED, SAME, "wrong on both sides", 3),
        (wrong_at(3), UNAUDITED, FAR, "unjudged", 3),
    ],
)
def test_the_verdict_follows_from_both_audits(old, new, output, verdict, exit):
    judgement = judge_model(old, new, [output])
    assert (judgement.verdict, status(judgement)) == (verdict, exit)


def test_outputs_that_tell_nothing_leave_it_to_the_audit():
    assert status(judge_model(RIGHT, RIGHT, [SAME], outputs_tell=False)) == 0
    assert status(judge_model(PARTLY, PARTLY, [SAME], outputs_tell=False)) == 3


def test_a_nan_that_went_in_may_come_out_but_excuses_no_other_element():
    passed_on = tallied([([1, 2], [np.nan, 2])], nan_went_in=True)
    judgement = judge_model(RIGHT, RIGHT, [passed_on])
    assert (judgement.verdict, status(judgement)) == ("drift", 0)
    assert status(judge_model(PARTLY, PARTLY, [passed_on])) == 3
    assert judge_model(RIGHT, RIGHT, [tallied([([1, 2], [np.nan, 3])], nan_went_in=True)]).worse


def test_a_mask_hides_no_move():
    assert tallied([([1, 2, -1e9], [1.01, 2, -1e9])]).broken


def test_what_was_not_audited_is_never_called_right():
    summary = judge_model(UNAUDITED, UNAUDITED, [SAME]).summary
    assert "Neither side was audited" in summary
    assert "right" not in summary


def test_a_model_that_only_one_side_runs_is_a_regression_or_a_fix():
    change = Change(old_backend="a", new_backend="b", subject="open", old="", new="")
    assert judge_model(RIGHT, UNAUDITED, [], [("regression", change)]).worse
    assert judge_model(UNAUDITED, RIGHT, [], [("fix", change)]).verdict == "fix"
    assert judge_model(UNAUDITED, wrong_at(3), [], [("fix", change)]).worse
    assert status(judge_model(UNAUDITED, PARTLY, [], [("fix", change)])) == 3
    lacking = judge_model(RIGHT, RIGHT, [SAME], [("lost", change)])
    assert (lacking.verdict, lacking.worse) == ("same", True)


def test_the_figures_cover_every_sample():
    frames = [([10, 10], [10 + move, 10]) for move in (0, 2, 0, 6, 1)]
    output = tallied(frames, dtype="int8", quantization=Quantization.per_tensor(0.5, 10))
    assert (output.samples, output.moved_samples, output.worst_sample) == (5, 3, "frame 3")
    assert (output.movement.max_steps, output.movement.count, output.movement.total) == (6, 3, 10)
    assert output.broken == {"within the tolerance": 2}


def test_the_cosine_is_of_real_values_in_the_least_alike_sample():
    frames = [([13, 14], [14, 13]), ([11, 10], [12, 10])]
    output = tallied(frames, dtype="int8", quantization=Quantization.per_tensor(0.5, 10))
    assert output.least_cosine == pytest.approx(24 / 25)
    assert tallied([([3], [4]), ([4], [3])]).least_cosine == pytest.approx(24 / 25)


@pytest.mark.parametrize(
    ("criteria", "holds"),
    [
        (Criteria(), False),
        (Criteria(top_k=[(None, 2)]), True),
        (Criteria(top_k=[(None, 1)]), False),
        (Criteria(top_k=[(None, 3)]), False),
        (Criteria(thresholds=[("scores", 0.3)]), True),
        (Criteria(thresholds=[("0", 0.45)]), False),
        (Criteria(thresholds=[("boxes", 0.45)]), True),
        (Criteria(Tolerances(absolute=0.2)), True),
        (Criteria(Tolerances(absolute=0.01), top_k=[(None, 2)]), False),
    ],
)
def test_the_user_says_what_matters(criteria, holds):
    output = tallied([([[0.5, 0.4, 0.1]], [[0.4, 0.5, 0.1]])], criteria)
    assert (not output.broken) == holds


def test_a_threshold_is_a_real_value_and_a_top_k_needs_a_choice():
    quantized = {"dtype": "uint8", "quantization": Quantization.per_tensor(1 / 256)}
    half = Criteria(thresholds=[(None, 0.5)])
    assert tallied([([127], [128])], half, **quantized).broken
    assert not tallied([([128], [255])], half, **quantized).broken
    with pytest.raises(ConformanceError, match="no more than 1 scores"):
        tallied([([1], [2])], Criteria(top_k=[("scores", 1)]))


def test_a_cost_fails_only_past_a_limit():
    limits = [Measure(old=1, new=1.5, rounds=3, noise=0, limit=x) for x in (None, 0.6, 0.4)]
    assert [each.past_limit for each in limits] == [False, False, True]
