"""Order and parallelism change no verdict."""

import pytest


@pytest.mark.deep
@pytest.mark.parametrize("backend", ["ctypes", "tflite-runtime", "litert"])
def test_ten_runs_in_random_order_agree(cli, backend):
    def verdicts(*arguments):
        done = cli("run", "--backend", backend, "--json=report.json", *arguments)
        assert done.returncode == 0, done.stdout
        return {
            (result["id"], result["route"]): result["unstable"]
            or (result["outcome"], result["kind"])
            for result in done.report["results"]
        }

    first = verdicts()
    for seed in range(10):
        assert verdicts(f"--shuffle={seed}", f"-n{2 * (seed % 2)}") == first
