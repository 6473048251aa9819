"""Input past a stated limit is refused within a cap on memory and processor time."""

import os
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

HEAD = "version: 1\ncases:\n  - id: t/case\n    title: A case\n    steps:\n      - open: add.bin\n"
LAUGHS = "fragments:\n  - &a0 [x]\n" + "".join(
    f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(20)
)
TOWER = "fragments:\n  - &a0 [x]\n" + "".join(f"  - &a{n + 1} [*a{n}]\n" for n in range(999))
ROWS = "    params:\n" + "".join(f"      r{n}: {{}}\n" for n in range(2000))
LOOP = "{repeat: {times: 1000, steps: [%s]}}"
WRITE = "      - write: {input: 0, %s}\n"

PAST_A_LIMIT = {
    "size": (HEAD + "#" * 9 * 2**20, "limit of 8 MiB"),
    "nesting": (HEAD + "      - " + "[" * 500, "limit of 64"),
    "far more nesting": (HEAD + "      - " + "[" * 10**6, "nest"),
    "nesting by alias": (TOWER + HEAD, "limit of 64"),
    "aliases": (LAUGHS + HEAD, "limit of 1,000,000 values"),
    "rows": (HEAD + "      - invoke\n" * 2000 + ROWS, "limit of 1,000,000 values"),
    "text in rows": (
        HEAD + f"    why: {'${x}' * 10**5}\n    params: {{r: {{x: {'y' * 10**6}}}}}",
        "limit of 1,000,000 values",
    ),
    "loops": (HEAD + "      - " + LOOP % (LOOP % "invoke"), "limit of 100,000 steps"),
    "tensor": (HEAD + WRITE % "dtype: int8, fill: 1, shape: [99999, 99999]", "1,073,741,824 bytes"),
    "string": (
        HEAD + WRITE % "dtype: string, values: {repeat: x, times: 99999999999}",
        "limit of 8,388,608 bytes",
    ),
    "strings": (HEAD + WRITE % "dtype: string, fill: x, shape: [99999999]", "8,388,608 bytes"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
    resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20, 500 * 2**20))


def list_cases(path):
    return subprocess.run(
        [sys.executable, "-m", "conformance", "list", path],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_refused(tmp_path, name):
    content, cause = PAST_A_LIMIT[name]
    (tmp_path / "spec.yaml").write_text(content)
    done = list_cases(tmp_path / "spec.yaml")
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_tensor_just_below_the_limit_costs_nothing_to_load(tmp_path):
    (tmp_path / "spec.yaml").write_text(
        HEAD + WRITE % "dtype: float32, ramp: {}, shape: [268435456]"
    )
    assert list_cases(tmp_path / "spec.yaml").returncode == 0
