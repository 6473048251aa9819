"""The project's tasks. Bare `nox` is quick and needs only Python; ask for the others by name."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"

ROOT = Path(__file__).parent.resolve()
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
SHARED = os.environ.get("TFLITE_CONFORMANCE_SHARED", "")
COMMAND = "tflite-conformance"
WHEELS = ("tflite-runtime", "litert")
OTHER_LANGUAGES = ("csharp-unity", "csharp-tflitesharp", "go", "java", "node", "rust")
MICRO = "tflite-micro==0.dev20261023182759"
MICRO_SAMPLE = "smoke or operators/ or loading/ or input-layout or types/write/ or quantization/add"
ARM_SAMPLE = "smoke or quantization/add or resize/run/scalar or types/read/"


def install(session: nox.Session, *groups: str) -> None:
    # A driver restarts after every failing case, and without bytecode each start compiles numpy.
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    tools = nox.project.dependency_groups(PROJECT, *groups)
    session.install("--editable", f".[{','.join(WHEELS)}]", *tools)


def strictly(*backends: str) -> list[str]:
    """Named on the command line, a list also fails the run on an unexpected pass."""
    return [f"--known-failures=known-failures/{backend}.yaml" for backend in backends]


def choose(backend: str) -> list[str]:
    arguments = ["--backend", backend, *strictly(backend)]
    if not backend.startswith("csharp-"):
        return arguments
    source = Path(SHARED, "bindings", backend.removeprefix("csharp-"))
    return [*arguments, "--binding-source", str(source)]


@nox.session
def lint(session: nox.Session) -> None:
    """Check all Python code with ruff, and the layers with import-linter."""
    session.install(*nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source with strict mypy."""
    install(session, "types")
    session.run("mypy")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the project's own tests that need only Python."""
    install(session, "test")
    session.run("pytest", "-n2", *session.posargs)


@nox.session
def conformance(session: nox.Session) -> None:
    """Run the suite and the fuzzer on the Python backends."""
    install(session)
    session.run(COMMAND, "run", "-n2", "--json=build/python.json", *strictly(*WHEELS))
    session.run(COMMAND, "run", "-n2", "--json=build/compiled.json", *choose("litert-compiled"))
    session.run(COMMAND, "fuzz", "--seed=1", "--examples=50", *strictly(*WHEELS))


@nox.session(default=False)
def package(session: nox.Session) -> None:
    """Run the suite from an empty folder, installed from a wheel and from a git URL."""
    session.env["PYTHONDONTWRITEBYTECODE"] = None
    session.install("build")
    with tempfile.TemporaryDirectory() as folder:
        dist, repository, empty = (Path(folder, name) for name in ("dist", "repository", "empty"))
        empty.mkdir()
        session.run("python", "-m", "build", "--outdir", str(dist), silent=True)
        (wheel,) = dist.glob("*.whl")
        commit_without_history(session, repository)
        chosen = {wheel.as_uri(): ["-n2"], f"git+{repository.as_uri()}": ["-k", "smoke"]}
        for source, selection in chosen.items():
            again = "--reinstall" if session.venv_backend == "uv" else "--force-reinstall"
            session.install(again, f"tflite-conformance[tflite-runtime] @ {source}")
            with session.chdir(empty):
                session.run(COMMAND, "run", *selection)
                session.run("pytest", "--tflite-backend=ctypes", "-q", "-k", "smoke")


def commit_without_history(session: nox.Session, repository: Path) -> None:
    """A repository of the files of HEAD, since installers cannot fetch from a shallow clone."""
    git = partial(session.run, "git", external=True, silent=True)
    git("init", "--quiet", str(repository))
    archive = repository.with_suffix(".tar")
    git("archive", f"--output={archive}", "HEAD")
    shutil.unpack_archive(archive, repository)
    with session.chdir(repository):
        git("add", "--all", "--force")
        git("-c", "user.name=nox", "-c", "user.email=nox@localhost", "commit", "--message=HEAD")


@nox.session(default=False)
def faults(session: nox.Session) -> None:
    """Check that the suite catches every seeded fault."""
    install(session)
    session.run("python", "-m", "faults", *session.posargs)


@nox.session(default=False)
def drivers(session: nox.Session) -> None:
    """Lint the drivers in other languages, and run the suite and the fuzzer on each binding."""
    install(session, "test")
    # So that the linter and the builds compile each dependency once.
    session.env["CARGO_TARGET_DIR"] = str(ROOT / "build" / "rust")
    for script in sorted(ROOT.glob("drivers/*/lint")):
        session.run(str(script), external=True)
    session.run("pytest", "-n2", "-m", "toolchain")
    backends = list(session.posargs or OTHER_LANGUAGES)
    for backend in [] if SHARED else [name for name in backends if name.startswith("csharp-")]:
        session.warn(f"{backend} is skipped: TFLITE_CONFORMANCE_SHARED does not name its source")
        backends.remove(backend)
    for backend in backends:
        session.run(COMMAND, "run", "-n2", f"--json=build/{backend}.json", *choose(backend))
        session.run(COMMAND, "fuzz", "--seed=1", "--examples=30", *choose(backend))


@nox.session(default=False)
def aarch64(session: nox.Session) -> None:
    """Run a sample of the suite on 64-bit Arm, under qemu. `-- -k ""` runs all of it."""
    install(session, "test")
    folder = session.cache_dir / "aarch64"
    packages = ("numpy", "ml-dtypes", "litert-lm-api==0.18.1", "ai-edge-litert==2.4.1")
    session.run(str(ROOT / ".ci" / "aarch64-python"), str(folder), *packages, external=True)
    session.run(
        *(COMMAND, "run", "-n2", "--backend=ctypes", "--backend=litert", *strictly("litert")),
        f"--python={folder}/python",
        f"--library={folder}/packages/litert_lm/liblitert-lm.so",
        "--timeout=120",
        *(session.posargs or ("-k", ARM_SAMPLE)),
    )
    session.run("pytest", "-m", "arm", env={"AARCH64_PYTHON": f"{folder}/python"})


@nox.session(default=False)
def gpu(session: nox.Session) -> None:
    """Test the GPU kernels: on the device in software of .ci/toolchains, or else on yours."""
    install(session, "test")
    use_lavapipe(session)
    session.run("pytest", "-n2", "-m", "gpu", *session.posargs)


def use_lavapipe(session: nox.Session) -> None:
    folder = ROOT / ".toolchains" / "lavapipe"
    for driver in folder.glob("share/vulkan/icd.d/lvp_icd.*.json"):
        session.env.update(LD_LIBRARY_PATH=str(folder / "lib"), VK_DRIVER_FILES=str(driver))


@nox.session(default=False)
def upgrade(session: nox.Session) -> None:
    """Test the two promises and the commands that take released versions; run Micro and tox."""
    install(session, "test", "matrix")
    session.run("pytest", "-n2", "-m", "index or released")
    session.run(
        COMMAND, "run", "-n2", "-k", MICRO_SAMPLE, "--backend", MICRO, *strictly("tflite-micro")
    )
    # tox stumbles over the folder that it left for a missing Python.
    fresh = f"--workdir={session.create_tmp()}/tox"
    parallel = "run-parallel", "--parallel=2", "--parallel-no-spinner"
    session.run("tox", *parallel, fresh, *session.posargs)


@nox.session(default=False)
def browser(session: nox.Session) -> None:
    """Test the HTML report in headless Chromium."""
    install(session, "test", "browser")
    session.run("pytest", "-m", "browser")


@nox.session(default=False)
def manual(session: nox.Session) -> None:
    """Run the commands in the docs."""
    install(session, "test")
    session.run("pytest", "-n2", "-m", "manual")


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Measure each speed and memory target as a ratio. A missed one is shown, and fails nothing."""
    install(session, "released")
    for name in session.posargs or ("suite", "binding", "upgrade", "audit", "fuzz"):
        session.run("python", "-m", f"benchmarks.{name}")


@nox.session(default=False)
def deep(session: nox.Session) -> None:
    """The long repeats and sweeps. They need all the toolchains, and take hours."""
    install(session, "test", "browser", "mutants")
    session.run("pytest", "-m", "deep and not gpu")
    session.run(COMMAND, "fuzz", "--examples=2000", *strictly(*WHEELS))
    session.run("python", "-m", "faults", "--matrix")
    session.run("python", "-m", "faults.mutants")
    session.run("python", "-m", "benchmarks.audit_power")
    session.run("python", "-m", "benchmarks.fuzz_power")
    use_lavapipe(session)
    session.run("pytest", "-m", "deep and gpu")
    session.run("python", "-m", "benchmarks.gpu")
    session.notify("bench")
