import pytest

from conformance.core.report.causes import group_by_cause, group_warnings
from tests.core.report.samples import (
    CRASH,
    KNOWN,
    RUN,
    RUNTIME,
    WRONG_VALUE,
    case,
    everything,
    report,
    result,
)

FAIL = {"outcome": "fail", "blame": "binding", "fails_run": True, "step": 3}
REFUSED = {**FAIL, "kind": "wrongly refused", "code": "refused"}
ACCEPTED = {**FAIL, "kind": "wrongly accepted", "code": "accepted"}
PASSES = [result(f"plain/{n}") for n in range(80)]


def groups(results, cases=None):
    return {cause.title: len(cause.results) for cause in group_by_cause(report(results, cases))}


def typed(dtype):
    return case([step.replace("float32", dtype) for step in RUN])


def several(count, name, **keys):
    return [result(f"{name}/{n}", **keys) for n in range(count)]


def test_eighty_failures_of_one_fault_are_one_group_with_the_smallest_example():
    results = several(80, "a", **WRONG_VALUE)
    larger = case([step.replace("[1, 3]", "[1, 3, 5]") for step in RUN])
    cases = dict.fromkeys((each.id for each in results), case([*RUN, "close"]))
    cases |= {"a/7": larger, "a/41": case()}
    (cause,) = group_by_cause(report([*results, result("smoke/passes")], cases))
    assert len(cause.results) == 80
    assert cause.example.id == "a/41"


def test_refusals_are_told_apart_by_their_message_and_titled_without_its_particulars():
    messages = [
        "Type UINT16 of tensor 'a' is unsupported in version 2",
        "Type STRING of tensor 'other' is unsupported in version 2",
        "Tensor has not been allocated",
    ]
    results = [result(f"a/{n}", **REFUSED, refusal=text) for n, text in enumerate(messages)]
    assert groups(results) == {
        "Wrongly refused: Type ... of tensor ... is unsupported in version 2": 2,
        "Wrongly refused: Tensor has not been allocated": 1,
    }


def test_our_own_texts_decide_nothing():
    results = [*several(9, "a", **WRONG_VALUE), *several(3, "b", **CRASH, misuse="second-close")]
    plain = case()
    reworded = plain.model_copy(
        update={"steps": [step.model_copy(update={"text": "close"}) for step in plain.steps]}
    )
    texts = ("message", "expected", "observed")
    garbled = [each.model_copy(update=dict.fromkeys(texts, f"x{each.id}")) for each in results]
    assert groups(garbled, dict.fromkeys((each.id for each in results), reworded)) == groups(
        results
    )


def test_one_misuse_is_one_group_however_it_shows():
    results = [
        result("a/twice", **CRASH, misuse="second-close"),
        result("a/crashes", **CRASH, misuse="use-after-close"),
        result("a/reads-junk", **WRONG_VALUE, misuse="use-after-close"),
        result("a/early", **CRASH, misuse="before-allocate"),
    ]
    assert groups(results) == {
        "Use after close leads to wrong results or crashes": 3,
        "A call before allocate crashes": 1,
    }


def test_typed_calls_and_copies_of_bytes_each_need_their_own_check():
    results = [
        result("a/short", **ACCEPTED, misuse="wrong-size"),
        result("a/short", **ACCEPTED, misuse="wrong-size", route="nested"),
        result("a/short", **ACCEPTED, misuse="wrong-size", route="bytes"),
        result("a/odd", **ACCEPTED, misuse="wrong-type", route="bytes"),
        result("a/overrun", **FAIL, kind="corruption", code="guards", route="bytes"),
    ]
    assert groups(results) == {
        "A buffer of the wrong size, as bytes, is overrun or is accepted": 3,
        "A buffer of the wrong size is accepted": 2,
    }


def test_a_misuse_explains_no_crash_in_a_call_that_crashes_anyway():
    results = [*several(20, "a", **CRASH), *several(2, "b", **CRASH, misuse="wrong-size")]
    assert groups(results) == {"Crash": 22}


NODE_FAILED = "ERROR: Node number 1 (TfLiteXNNPackDelegate) failed to prepare.\n"
RECOVERED = "ERROR: Restored original execution plan after delegate application failure.\n"


@pytest.mark.parametrize(
    ("log", "meant_to_fail", "dropped_statuses"),
    [
        (NODE_FAILED, False, 3),
        ("ERROR: Node number 0 (GATHER) failed to invoke.", False, 3),
        (NODE_FAILED, True, 2),
        (NODE_FAILED + RECOVERED, False, 2),
        ("INFO: Created TensorFlow Lite XNNPACK delegate for CPU.", False, 2),
    ],
)
def test_wrong_values_after_the_runtime_logged_a_failure_are_a_dropped_status(
    log, meant_to_fail, dropped_statuses
):
    first, *rest = case().steps
    steps = [first.model_copy(update={"may_refuse": meant_to_fail}), *rest]
    cases = {"b/logged": case().model_copy(update={"steps": steps})}
    results = [*several(2, "a", **ACCEPTED), result("b/logged", **WRONG_VALUE, stderr=log)]
    assert groups(results, cases)["A call that cannot succeed gives no error"] == dropped_statuses


def test_a_circumstance_that_only_failures_have_marks_a_cause_of_its_own():
    int64 = several(5, "int64", **WRONG_VALUE)
    results = [*int64, result("a/stray", **WRONG_VALUE), *PASSES]
    assert groups(results, dict.fromkeys((each.id for each in int64), typed("int64"))) == {
        "Wrong values, with int64 elements": 5,
        "Wrong values at read, with add.bin": 1,
    }


def test_both_ways_of_asking_for_xnnpack_are_one_circumstance():
    ways = {"flag": "xnnpack: true", "name": "kernels: xnnpack"}
    cases = {
        f"{name}/{n}": case([f"open: {{model: add.bin, {way}}}", "allocate"])
        for name, way in ways.items()
        for n in range(4)
    }
    results = [result(name, **{**CRASH, "step": 1}) for name in cases]
    assert groups([*results, *PASSES], cases) == {"Crash, with the xnnpack kernels": 8}


def test_a_fault_that_spares_no_type_is_not_split_by_type():
    cases = {
        f"{dtype}/{n}": typed(dtype) for dtype in ("int8", "int32", "int64") for n in range(10)
    }
    results = [result(name, **({} if name[-1] in "012" else WRONG_VALUE)) for name in cases]
    assert groups(results, cases) == {"Wrong values": 21}


@pytest.mark.parametrize(("endings", "count"), [(["SIGSEGV"], 2), (["SIGSEGV", "SIGABRT"], 1)])
def test_crashes_that_end_in_several_ways_are_one_damaged_heap(endings, count):
    cases = {f"{dtype}/{n}": typed(dtype) for dtype in ("int32", "int64") for n in range(10)}
    results = [
        result(name, **CRASH, exit=endings[n % len(endings)]) for n, name in enumerate(cases)
    ]
    assert len(groups([*results, *PASSES], cases)) == count


def test_symptoms_that_share_a_rare_circumstance_are_one_cause():
    int64 = [*several(5, "a", **WRONG_VALUE), *several(3, "b", **REFUSED, refusal="Bad size")]
    results = [*int64, result("c/other", **REFUSED, refusal="No memory"), *PASSES]
    found = groups(results, dict.fromkeys((each.id for each in int64), typed("int64")))
    assert list(found.values()) == [8, 1]
    assert next(iter(found)) == "Failures with int64 elements"


def test_failures_of_different_signatures_are_joined_by_the_graph_that_they_run():
    def calling(key):
        return case(["open: signatures.bin", "allocate", f"call: {{key: {key}, inputs: {{}}}}"])

    results = [
        result("a/add", **{**WRONG_VALUE, "step": 3}),
        result("a/mixed", **REFUSED, refusal="No"),
        result("a/subtract"),
    ]
    cases = {f"a/{key}": calling(key) for key in ("add", "mixed", "subtract")}
    assert groups([*results, *PASSES], cases) == {
        "Failures with a signature of another graph than the first": 2
    }


def test_the_most_harmful_cause_comes_first_however_small():
    results = [
        *several(5, "leaks", **FAIL, kind="leak", code="leak", subject="bytes"),
        *several(4, "refuses", **REFUSED, refusal="No"),
        *several(3, "misused", **CRASH, misuse="use-after-close"),
        *several(2, "crashes", **CRASH),
        result("miscomputes/1", **WRONG_VALUE),
        result("overruns/1", **FAIL, kind="corruption", code="guards"),
    ]
    areas = [cause.example.area for cause in group_by_cause(report(results))]
    assert areas == ["overruns", "miscomputes", "crashes", "misused", "refuses", "leaks"]


def test_a_fault_of_one_route_says_so():
    results = several(3, "a", **FAIL, kind="corruption", code="guards", route="bytes")
    (cause,) = group_by_cause(report([*results, result("a/0"), result("a/1")]))
    assert cause.pattern == "All use route bytes, and 2 pass on another route."


def test_a_new_failure_never_joins_a_known_one_the_runtimes_or_another_backends():
    results = [
        result("a/1", **KNOWN),
        result("a/2", **CRASH),
        result("a/3", **RUNTIME),
        result("a/2", **CRASH, backend="b"),
    ]
    found = [(cause.status, cause.backend) for cause in group_by_cause(report(results))]
    assert found == [("failed", "mine"), ("failed", "b"), ("known", "mine"), ("runtime", "mine")]


def test_every_result_but_a_pass_is_in_one_group():
    causes = group_by_cause(everything())
    assert [(cause.status, each.id) for cause in causes for each in cause.results] == [
        ("failed", "smoke/wrong"),
        ("failed", "order/crashes"),
        ("advisory", "messages/vague"),
        ("known", "order/known"),
        ("unstable", "order/lucky"),
        ("unsupported", "types/absent"),
    ]


def test_an_entry_that_has_become_the_runtimes_is_a_warning():
    outdated = result("a/1", **RUNTIME, known=True, reason="ADD aborts.", surprise="need not list")
    (warning,) = group_warnings(report([outdated]))
    assert warning.title == "A listed failure that is the runtime's: ADD aborts."


def test_a_binding_with_several_faults_has_a_group_for_each():
    faults = {
        "closed": several(6, "closed", **CRASH, misuse="use-after-close"),
        "short": several(5, "short", **ACCEPTED, misuse="wrong-size"),
        "int64": several(7, "int64", **WRONG_VALUE),
        "refused": several(4, "refused", **REFUSED, refusal="No such type"),
        "leaks": several(2, "leaks", **FAIL, kind="leak", code="leak", subject="bytes"),
    }
    cases = {each.id: typed("int64") for each in faults["int64"]}
    results = [each for members in faults.values() for each in members]
    causes = group_by_cause(report([*results, *PASSES], cases))
    assert {cause.example.area: cause.results for cause in causes} == faults
