import json
from contextlib import ExitStack
from functools import cache

import numpy as np
import pytest

from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.models import build_model
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.numerics.audit import audit_model
from conformance.numerics.samples import SampleRequest, Samples


@pytest.fixture(scope="module")
def session_of():
    with ExitStack() as stack:

        @cache
        def start(backend):
            settings = Settings(backends=choose_backends([backend]))
            return stack.enter_context(Session(settings.backends[0], settings, KnownFailures(())))

        yield start


@pytest.fixture
def session(session_of):
    return session_of("litert")


@pytest.fixture
def audit(session, tmp_path):
    """Audits graphs on seeded samples, or on `inputs`: for each input, its array in each step."""

    def run(*graphs, inputs=(), on=session, kernels=None, threads=None, content=None, **request):
        path = tmp_path / "model.tflite"
        path.write_bytes(content or build_model(*graphs))
        files = []
        for tensor, arrays in zip(graphs[0].inputs, inputs, strict=False):
            for array in arrays:
                files.append((tensor.name, tmp_path / f"{len(files)}.npy"))
                np.save(files[-1][1], array)
        samples = Samples(path, SampleRequest(inputs=tuple(files), **request))
        out = tmp_path / "findings"
        return audit_model(on, path, samples, options=RunOptions(kernels, threads), out=out)

    return run


@pytest.fixture
def audit_cli(cli, tmp_path):
    """Runs `audit`. The result has the JSON as `report`."""

    def run(*arguments, backend=("--backend", "litert")):
        file = tmp_path / "audit.json"
        done = cli("audit", *backend, "--json", file, *arguments)
        done.report = json.loads(file.read_text("utf-8")) if file.exists() else None
        return done

    return run
