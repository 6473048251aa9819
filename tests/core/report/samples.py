"""Reports made by hand, with results of every status."""

from pathlib import Path

import yaml

from conformance.core.results.describing import describe_case
from conformance.core.results.model import (
    BackendInfo,
    CaseInfo,
    Difference,
    DifferingElement,
    Incident,
    ModelInfo,
    Report,
    Result,
    StepInfo,
)
from conformance.core.spec import parse_case

AWKWARD = (
    "</script><img src=x onerror=\"document.title='run'\"> [bold]a[/] | *b* `c` ``` ]]> &amp; "
    "{{ 7 * 7 }} $(d) :smile: [e](f)\x1b[31m\x00\u202e 画像"
)
RUN = [
    "open: add.bin",
    "allocate",
    "write: {input: 0, dtype: float32, values: [1, 3]}",
    "invoke",
    "read: {output: 0}",
]

WRONG_VALUE = {
    "outcome": "fail",
    "kind": "wrong value",
    "code": "values",
    "blame": "binding",
    "fails_run": True,
    "step": 5,
    "message": "1 of 3 elements differ, the first at [1]: expected 9.0, observed 7.0",
    "expected": "float32 [3.0, 9.0, 1.0]",
    "observed": "float32 [3.0, 7.0, 1.0001]",
    "difference": Difference(
        count=1, total=3, first=[DifferingElement(index=[1], expected="9.0", observed="7.0")]
    ),
}
LATE_DIFFERENCE = {
    **WRONG_VALUE,
    **dict.fromkeys(("expected", "observed"), f"float32 [{'1.0, ' * 8}... 92 more]"),
    "difference": Difference(
        count=1, total=100, first=[DifferingElement(index=[7, 0], expected="1.0", observed="0.0")]
    ),
}
CRASH = {
    "outcome": "crash",
    "code": "exit",
    "blame": "binding",
    "fails_run": True,
    "step": 4,
    "message": "killed by SIGSEGV",
}
KNOWN = {**CRASH, "fails_run": False, "known": True, "reason": "Indices are unchecked."}
UNSUPPORTED = {
    "outcome": "unsupported",
    "code": "no-call",
    "message": "the binding has no resize call",
}
RUNTIME = {**CRASH, "fails_run": False, "blame": "runtime", "fault": "add-aborts"}
LIMIT = {
    "outcome": "unsupported",
    "code": "limit",
    "subject": "element-types",
    "message": "the binding refused a model that it documents as unsupported",
    "documented": "README, Supported types",
}
IMPOSSIBLE = {
    "outcome": "unsupported",
    "code": "impossible",
    "subject": "second-close",
    "message": "no program can close twice",
    "documented": "close takes the interpreter by value",
}


def case(steps=RUN, title="A case", **keys):
    """Steps as a spec has them, in YAML."""
    written = {"id": "a", "title": title, "steps": yaml.safe_load(f"[{', '.join(steps)}]")}
    described = describe_case(parse_case(written, Path("a.yaml")))
    numbered = [step.model_copy(update={"line": 10 + step.number}) for step in described.steps]
    return described.model_copy(
        update={"steps": numbered, "file": "specs/a.yaml", "line": 7, **keys}
    )


PLAIN = case()


def result(case_id, **keys):
    defaults = {"backend": "mine", "route": "array", "level": "safe", "outcome": "pass"}
    return Result(
        id=case_id, **{**defaults, "rerun": f"tflite-conformance run --case {case_id}", **keys}
    )


def report(results, cases=None, backend=None, **keys):
    about = {"binding": "binding", "binding_version": "1.2", "capabilities": {}, **(backend or {})}
    return Report(
        version=1,
        tool_version="0.1.0",
        backends=[
            BackendInfo(name=name, **about) for name in dict.fromkeys(r.backend for r in results)
        ],
        cases={each.id: (cases or {}).get(each.id, PLAIN) for each in results},
        results=results,
        **keys,
    )


def green():
    return report([result("smoke/a"), result("smoke/b", **KNOWN), result("types/c", **UNSUPPORTED)])


def everything():
    results = [
        result("smoke/passes", level="core"),
        result("smoke/wrong", **WRONG_VALUE, level="core", stderr="a native warning"),
        result("smoke/wrong", backend="other", level="core"),
        result("order/crashes", **CRASH),
        result("order/known", **KNOWN),
        result("order/lucky", known=True, unstable=True, reason="The heap is overrun."),
        result("order/mended", reason="Closing crashes.", surprise="unexpected pass: in mine.yaml"),
        result("messages/vague", **{**CRASH, "fails_run": False}, level="advisory"),
        result("types/absent", **UNSUPPORTED),
    ]
    incident = Incident(
        backend="mine", message="exited with status 3", ran_before=["smoke/passes@array"]
    )
    return report(
        results,
        backend={"notes": "Strings need a cast."},
        incidents=[incident],
        problems=["mine: required but not declared: reset"],
        complete=False,
    )


def every_party(**runtime_keys):
    """One result each of the binding's, the runtime's and nobody's."""
    precondition = {"kind": "wrongly accepted", "misuse": "byte-order", "documented": "Javadoc"}
    return report(
        [
            result("smoke/passes"),
            result("smoke/aborts", **{**RUNTIME, **runtime_keys}),
            result("types/half", **LIMIT),
            result("lifetime/twice", **IMPOSSIBLE),
            result(
                "buffers/order", **{**KNOWN, "outcome": "fail", "code": "values"}, **precondition
            ),
        ]
    )


def awkward(text=AWKWARD):
    """The same text wherever a spec, a model or a driver has a say."""
    texts = dict.fromkeys(
        ("message", "expected", "observed", "stderr", "rerun", "backend", "refusal", "documented"),
        text,
    )
    failure = {**WRONG_VALUE, **texts, "kind": "wrongly refused", "code": "refused"}
    steps = [
        StepInfo(number=n, depth=0, line=n, verb="read", text=text, expect=text)
        for n in range(1, 6)
    ]
    models = [ModelInfo(file=text, inputs=[], outputs=[])]
    results = [
        result(f"{text}/a", **failure),
        result("b/b", **{**KNOWN, "reason": text}, backend=text),
    ]
    return report(
        results,
        cases={
            results[0].id: CaseInfo(
                title=text, why=text, file=text, line=1, steps=steps, models=models
            )
        },
        backend=dict.fromkeys(("binding", "binding_version", "library", "notes"), text),
        incidents=[Incident(backend=text, message=text, ran_before=[text], stderr=text)],
        problems=[text],
    )
