"""Order and parallelism change no verdict."""

import pytest

pytestmark = pytest.mark.deep


def assert_repeats_agree(cli_process, repeats, *backend):
    def verdicts(*arguments):
        done = cli_process("run", "--backend", *backend, "--json=report.json", *arguments)
        assert done.exit_code == 0, done.stdout
        return {
            (result["id"], result["route"]): result["unstable"]
            or (result["outcome"], result["kind"])
            for result in done.report["results"]
        }

    first = verdicts("-n2")
    for seed in range(repeats):
        assert verdicts(f"--shuffle={seed}", f"-n{2 * (seed % 2)}") == first


@pytest.mark.parametrize("backend", ["ctypes", "tflite-runtime", "litert"])
def test_python_backends(cli_process, backend):
    assert_repeats_agree(cli_process, 10, backend)


@pytest.mark.parametrize("backend", ["go", "java", "node"])
def test_bindings_from_registries(cli_process, backend):
    assert_repeats_agree(cli_process, 2, backend)


@pytest.mark.parametrize("binding", ["unity", "tflitesharp"])
def test_bindings_from_source(cli_process, shared, binding):
    source = shared / "bindings" / binding
    assert_repeats_agree(cli_process, 2, f"csharp-{binding}", "--binding-source", source)
