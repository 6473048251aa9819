from conformance.report.causes import group_by_cause
from tests.report.samples import CRASH, KNOWN, RUN, WRONG_VALUE, case, everything, report, result


def groups(results, cases=None):
    return {cause.title: len(cause.results) for cause in group_by_cause(report(results, cases))}


def typed(dtype):
    return case([step.replace("float32", dtype) for step in RUN])


def test_eighty_failures_of_one_bug_are_one_group_with_the_smallest_example():
    results = [result(f"area{n % 8}/case{n}", **WRONG_VALUE) for n in range(80)]
    cases = {each.id: case([*RUN, "close"]) for each in results if each.id != "area1/case41"}
    (cause,) = group_by_cause(report([*results, result("smoke/passes")], cases))
    assert len(cause.results) == 80
    assert cause.example.id == "area1/case41"


def test_refusals_are_told_apart_by_their_message_but_not_by_its_particulars():
    messages = [
        "cast.cc:101 Type FLOAT16 of tensor 'a' is unsupported, shape [1, 2]",
        "cast.cc:134 Type STRING of tensor 'other' is unsupported, shape []",
        "Tensor has not been allocated",
    ]
    refused = {"outcome": "fail", "kind": "wrongly refused", "fails_run": True, "step": 3}
    results = [
        result(f"a/{n}", **refused, observed=f"refused: {m}") for n, m in enumerate(messages)
    ]
    assert list(groups(results).values()) == [2, 1]


def test_crashes_are_told_apart_by_the_state_of_their_interpreter():
    steps = {
        "a/closed": ["open: m", "allocate", "close", "invoke => refused"],
        "b/released": ["open: m", "allocate", "release: interpreter", "counts => refused"],
        "a/early": ["open: m", "counts", "attempt", "  write: {input: 0}"],
        "b/resized": ["open: m", "allocate", "resize: {input: 0}", "read: {output: 0} => refused"],
        "a/other-closed": ["open: m", "allocate", "close: {on: b}", "info: {input: 9} => refused"],
        "a/ordinary": RUN,
    }
    results = [result(name, **CRASH) for name in steps]
    assert groups(results, {name: case(each) for name, each in steps.items()}) == {
        "Crash on a call after close": 2,
        "Crash on a call before allocate": 2,
        "Crash on a call that could be refused": 1,
        "Crash in ordinary use": 1,
    }


def test_a_misuse_is_blamed_on_its_own_step_wherever_it_shows():
    steps = {
        "a/at-once": (["open: m", "allocate", "write: {input: 0} => refused"], 3),
        "b/attempt": (["open: m", "allocate", "attempt => refused", "  write: {input: 0}"], 3),
        "c/later": (["attempt", *(f"  {step}" for step in RUN)], 6),
    }
    accepted = {"outcome": "fail", "kind": "wrongly accepted", "fails_run": True}
    results = [result(name, **accepted, step=step) for name, (_, step) in steps.items()]
    cases = {name: case(lines) for name, (lines, _) in steps.items()}
    assert groups(results, cases) == {"write is wrongly accepted": 3}


def test_a_result_of_another_type_is_not_blamed_on_the_write_before_it():
    accepted = {"outcome": "fail", "kind": "wrongly accepted", "fails_run": True, "step": 6}
    results = [result("a/float8", **accepted, message="the element type differs")]
    cases = {"a/float8": case(["attempt", *(f"  {step}" for step in RUN)])}
    assert groups(results, cases) == {"Wrong result of read: the element type differs": 1}


def test_a_trait_that_only_failures_have_marks_a_cause_of_its_own():
    int64 = [result(f"area{n}/int64", **WRONG_VALUE) for n in range(5)]
    results = [*int64, result("a/stray", **WRONG_VALUE), *(result(f"a/{n}") for n in range(40))]
    assert groups(results, {each.id: typed("int64") for each in int64}) == {
        "Wrong values, with dtype: int64": 5,
        "Wrong values": 1,
    }


def test_a_bug_that_spares_no_type_is_not_split_by_type():
    dtypes = ("float32", "int32", "int64")
    cases = {f"{dtype}/{n}": typed(dtype) for dtype in dtypes for n in range(10)}
    results = [result(name, **({} if name[-1] in "012" else WRONG_VALUE)) for name in cases]
    assert groups(results, cases) == {"Wrong values": 21}


def test_a_fault_of_one_route_says_so():
    overrun = {"outcome": "fail", "kind": "corruption", "fails_run": True, "step": 5}
    results = [result(f"a/{n}", **overrun, route="bytes") for n in range(3)]
    (cause,) = group_by_cause(report([*results, result("a/0"), result("a/1")]))
    assert cause.pattern == "All use route bytes, and 2 pass on another route."


def test_a_known_failure_never_absorbs_a_new_one_or_another_backends():
    results = [result("a/1", **KNOWN), result("a/2", **CRASH), result("a/2", **CRASH, backend="b")]
    found = [(cause.status, cause.backend) for cause in group_by_cause(report(results))]
    assert found == [("failed", "mine"), ("failed", "b"), ("known", "mine")]


def test_every_result_but_a_plain_pass_is_in_one_group_gravest_first():
    causes = group_by_cause(everything())
    assert [(cause.status, each.id) for cause in causes for each in cause.results] == [
        ("failed", "smoke/wrong"),
        ("failed", "order/crashes"),
        ("advisory", "messages/vague"),
        ("known", "order/known"),
        ("unstable", "order/lucky"),
        ("unsupported", "types/absent"),
    ]
