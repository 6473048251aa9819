import pytest

from conformance.core.errors import ConformanceError
from conformance.core.results.model import Difference, Incident
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.results import Comparison
from tests.upgrade.reports import CRASH, UNSUPPORTED, WRONG, refusal, report, result, values

NAN = float("nan")
KNOWN = {"known": True, "reason": "It reads freed memory."}
UNSTABLE = {**KNOWN, "unstable": True}
POOR_MESSAGE = {**WRONG, "code": "poor-message"}
REFUSED = {"outcome": "fail", "kind": "wrongly refused", "code": "refused", "step": 2}
ERROR = {"outcome": "error", "code": "driver-error", "step": 4}
LEAK = {"outcome": "fail", "kind": "leak", "step": 1}


def compared(old, new):
    return compare_reports(report(result(**old)), report(result(**new)))


def wrong_in(count):
    return WRONG | {"difference": Difference(count=count, total=2, first=[])}


def seeing(*observations):
    return {"observations": list(observations)}


@pytest.mark.parametrize(
    ("old", "new", "category", "worse"),
    [
        ({}, CRASH, "regression", True),
        ({}, CRASH | KNOWN, "regression", True),
        ({}, CRASH | UNSTABLE, "regression", True),
        (WRONG | KNOWN, CRASH | KNOWN, "regression", True),
        ({}, UNSUPPORTED, "lost", True),
        (CRASH | KNOWN, {}, "fix", False),
        (UNSUPPORTED, {}, "gained", False),
        (CRASH, WRONG, "changed", False),
        (UNSUPPORTED, WRONG, "regression", True),
        (UNSUPPORTED, CRASH | KNOWN, "regression", True),
        (UNSUPPORTED | {"code": "has-feature"}, CRASH, "regression", True),
        (CRASH, UNSUPPORTED, "changed", False),
        (ERROR, CRASH, "regression", True),
        (CRASH, ERROR, "regression", True),
        (REFUSED | KNOWN, WRONG | KNOWN, "regression", True),
        (WRONG | KNOWN, REFUSED, "regression", True),
        (WRONG | KNOWN, REFUSED | {"step": 4}, "regression", True),
        (WRONG | KNOWN, REFUSED | KNOWN, "changed", False),
        (CRASH, REFUSED | {"step": 3}, "changed", False),
        (CRASH | KNOWN, CRASH | {"step": 1}, "regression", True),
        (WRONG | KNOWN, WRONG | {"observed": "36.83"}, "regression", True),
        (wrong_in(1) | KNOWN, wrong_in(2) | KNOWN, "regression", True),
        (wrong_in(2), wrong_in(1), "changed", False),
        (UNSTABLE, CRASH | UNSTABLE, "regression", True),
        (WRONG | UNSTABLE, CRASH | UNSTABLE, "regression", True),
        (CRASH, UNSTABLE, "fix", False),
        (WRONG | KNOWN, WRONG | KNOWN | {"observed": "float32 [3]"}, "changed", False),
        ({}, seeing(refusal(2, "no")), "changed", False),
        (seeing(values([1])), seeing(values([1], "int32")), "changed", False),
        (seeing(values([1, 2])), seeing(values([1, 3])), "moved", False),
        (seeing(refusal(2, "no")), seeing(refusal(2, "never")), "wording", False),
        (seeing(values([1, 2])), seeing(values([1, NAN])), "regression", True),
        (seeing(values([float("inf")])), seeing(values([NAN])), "regression", True),
        (
            WRONG | seeing(values([1])),
            WRONG | seeing(values([NAN])) | {"observed": "nan"},
            "regression",
            True,
        ),
        (seeing(values([NAN])), seeing(values([1])), "moved", False),
        ({}, POOR_MESSAGE, "regression", True),
    ],
)
def test_each_kind_of_change_has_its_category(old, new, category, worse):
    comparison = compared(old, new)
    assert [group.category for group in comparison.groups] == [category]
    assert comparison.worse == worse
    assert Comparison.model_validate_json(comparison.model_dump_json()) == comparison


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (LEAK | {"message": "grew by 1,204 bytes"}, LEAK | {"message": "grew by 1,377 bytes"}),
        (CRASH, CRASH | {"message": "killed by SIGABRT"}),
        ({}, UNSUPPORTED | {"code": "has-feature"}),
        ({}, UNSUPPORTED | {"code": "impossible"}),
        (seeing(values([float("nan")])), seeing(values([-float("nan")]))),
        *(
            (seeing(refusal(1, one)), seeing(refusal(1, other)))
            for one, other in [
                ("no '/tmp/a-k2/tmpab12cd_4/m.bin'", "no '/var/b-x9/tmpzz98yy76/m.bin'"),
                (r"no C:\Users\A B\tmpab12cd_4\m.bin", r"no C:\Users\A B\tmpzz98yy76\m.bin"),
                ("<Tensor at 0x7f12ab34>", "<Tensor at 0x7f99cd56>"),
                ("Tensor@1b6d3586 is closed", "Tensor@4554617c is closed"),
                ("tensorflow/lite/kernels/add.cc:12 no", "tflite/kernels/add.cc:345 no"),
            ]
        ),
    ],
)
def test_noise_is_no_change(old, new):
    comparison = compared(old, new)
    assert (comparison.groups, comparison.unstable) == ([], [])


def test_a_fix_does_not_hide_a_new_nan_before_it():
    old = CRASH | {"step": 5} | seeing(values([1]))
    assert [g.category for g in compared(old, seeing(values([NAN]))).groups] == [
        "regression",
        "fix",
    ]


def test_a_nan_that_was_passed_in_may_come_out():
    old, new = (report(result(**seeing(values([x]))), passes_nan=True) for x in (-1, NAN))
    assert [group.category for group in compare_reports(old, new).groups] == ["moved"]


def test_messages_are_shown_as_they_were_given():
    message = "null/empty model; see https://example.org/lite/guide#ops"
    (group,) = compared(seeing(refusal(1, "no")), seeing(refusal(1, message))).groups
    assert group.changes[0].new == message


def test_groups_follow_causes_and_the_worst_come_first():
    old = [result("a/w"), result("b/c1"), result("c/c2"), result("d/fixed", **CRASH)]
    new = [
        result("a/w", **WRONG),
        result("b/c1", **CRASH, **KNOWN),
        result("c/c2", **CRASH, **KNOWN),
        result("d/fixed"),
    ]
    for case, moved in (("e/little", 1.0000001), ("f/much", 2)):
        old.append(result(case, observations=[values([1])]))
        new.append(result(case, observations=[values([moved])]))
    groups = compare_reports(report(*old), report(*new, version="2")).groups
    assert [[change.id for change in group.changes] for group in groups] == [
        ["b/c1", "c/c2"],
        ["a/w"],
        ["f/much"],
        ["e/little"],
        ["d/fixed"],
    ]
    assert groups[0].cause == KNOWN["reason"]


def test_routes_that_change_alike_are_one_change():
    routes = ["array", "view"]
    old, new = ([result(route=route, **way) for route in routes] for way in ({}, CRASH))
    (group,) = compare_reports(report(*old), report(*new)).groups
    assert [change.routes for change in group.changes] == [routes]


def test_bindings_with_no_route_in_common_are_still_compared():
    comparison = compare_reports(report(result()), report(result(route="bytes", **WRONG)))
    assert [group.category for group in comparison.groups] == ["regression"]


def test_declared_calls_are_compared():
    comparison = compare_reports(report(result(), ops=["reset"]), report(result(), ops=["close"]))
    assert [(group.category, group.changes[0].subject) for group in comparison.groups] == [
        ("lost", "op reset"),
        ("gained", "op close"),
    ]


def test_a_first_incident_is_a_regression():
    incident = Incident(backend="one", message="exit status 3", ran_before=[])
    troubled = report(result(), incidents=[incident])
    assert compare_reports(report(result()), troubled).worse
    assert not compare_reports(troubled, troubled).groups


def test_an_incident_of_old_excuses_no_other():
    def troubled(**incident):
        incidents = [Incident(backend="one", ran_before=[], known=True, **incident)]
        return report(result(), result("area/other"), incidents=incidents)

    old = troubled(message="wrong", case="area/other@array")
    assert compare_reports(old, troubled(message="wrong", case="area/case@array")).worse
    assert compare_reports(old, troubled(message="exit status 3")).worse


HASHED = values([2]).model_copy(
    update={"tensors": [values([2]).tensors[0].model_copy(update={"data": None, "file": "gone"})]}
)


@pytest.mark.parametrize(
    ("old", "new", "unchecked"),
    [
        ([result("a/b")], [], ["a/b"]),
        ([], [result("a/b", **CRASH, fails_run=True)], ["a/b"]),
        ([], [result("a/b")], []),
        ([result("a/b", **ERROR)], [result("a/b", **ERROR)], ["a/b"]),
        ([result("a/b", **seeing(values([1])))], [result("a/b", **seeing(HASHED))], ["a/b"]),
    ],
)
def test_what_may_have_got_worse_unseen_is_unchecked(old, new, unchecked):
    comparison = compare_reports(report(result(), *old), report(result(), *new))
    assert [each.id for each in comparison.unchecked] == unchecked


def test_several_backends_are_paired_by_name():
    def both(first, second):
        parts = {"backends": first.backends + second.backends}
        return first.model_copy(update=parts | {"results": first.results + second.results})

    old = both(report(result(), name="go"), report(result(), name="litert==1.0"))
    new = both(report(result(**CRASH), name="litert==2.0"), report(result(), name="go"))
    (group,) = compare_reports(old, new).groups
    assert [(c.old_backend, c.new_backend) for c in group.changes] == [
        ("litert==1.0", "litert==2.0")
    ]
    with pytest.raises(ConformanceError, match="paired by name"):
        compare_reports(old, report(result(), name="java"))


@pytest.mark.parametrize(
    ("old_fault", "new_fault", "categories"),
    [
        ("conv-filter-fills-image", "conv-filter-fills-image", []),
        (None, "conv-filter-fills-image", ["changed"]),
        ("conv-filter-fills-image", None, ["changed"]),
        ("sum-long", "sum-long", ["changed"]),
    ],
)
def test_other_stray_values_of_one_catalogued_fault_are_no_change(old_fault, new_fault, categories):
    old = {**WRONG, **KNOWN, "fault": old_fault, "observed": "0.0"}
    new = {**WRONG, **KNOWN, "fault": new_fault, "observed": "4.581e-41"}

    assert [group.category for group in compared(old, new).groups] == categories
