"""The start of a driver for a new binding: a loop, an adapter to fill in, settings and CI."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from conformance.backends import csharp, go, java, node, rust
from conformance.backends.toolchain import PROGRAM, copy_files
from conformance.core.errors import ConformanceError
from conformance.core.paths import DRIVERS

WORKFLOW = Path(".github", "workflows", "conformance.yml")
_PROJECT_FILES = {
    "settings.toml.jinja": Path("pyproject.toml"),
    "known-failures.yaml.jinja": Path("known-failures.yaml"),
    "workflow.yml.jinja": WORKFLOW,
}


@dataclass(frozen=True, kw_only=True)
class Language:
    write_sources: Callable[[Path], None]
    add_binding: str
    """How the user adds their binding to the project."""
    adapter: str
    build: str | None = None
    command: str
    setup_action: tuple[str, str] | None = None
    """The GitHub action that installs the toolchain, and its inputs."""
    install: str | None = None
    """What CI must run where the build does not fetch the binding."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """What CI must set for those, in the shell's words."""


def _write_python(destination: Path) -> None:
    copy_files(DRIVERS / "python" / "template", destination, "adapter.py")
    requirements = "# What CI installs for the driver: your binding, by its name or its path.\n"
    (destination / "requirements.txt").write_text(requirements, encoding="utf-8")


def _write_dart(destination: Path) -> None:
    copy_files(DRIVERS / "dart", destination, "*.yaml", "adapter.dart", "protocol/*.dart")
    copy_files(DRIVERS / "dart", destination, "flutter/**/*")


LANGUAGES = {
    "python": Language(
        write_sources=_write_python,
        add_binding="to requirements.txt, install it beside tflite-conformance",
        adapter="adapter.py",
        command="python adapter.py",
        install="pip install --requirement requirements.txt",
    ),
    "csharp": Language(
        write_sources=csharp.write_template,
        add_binding="with `dotnet add reference` or `dotnet add package`",
        adapter="Adapter.cs",
        build="dotnet build --output out",
        command="dotnet out/Driver.dll",
        setup_action=("actions/setup-dotnet@v4", 'dotnet-version: "10.0"'),
    ),
    "go": Language(
        write_sources=go.write_template,
        add_binding="with `go get`",
        adapter="main.go",
        build=f"go build -o {PROGRAM}",
        command=f"./{PROGRAM}",
        setup_action=("actions/setup-go@v5", "go-version: stable"),
    ),
    "java": Language(
        write_sources=java.write_template,
        add_binding="to pom.xml",
        adapter="src/main/java/MyAdapter.java",
        build="mvn --quiet package",
        command="java -jar target/driver.jar",
        setup_action=("actions/setup-java@v4", 'distribution: temurin, java-version: "17"'),
    ),
    "node": Language(
        write_sources=node.write_template,
        add_binding="with `npm install`",
        adapter="adapter.js",
        command="node adapter.js",
        setup_action=("actions/setup-node@v4", 'node-version: "22"'),
        install="npm install",
    ),
    # GitHub's runners come with Rust.
    "rust": Language(
        write_sources=rust.write_template,
        add_binding="with `cargo add`",
        adapter="src/main.rs",
        build="cargo build --quiet --release --target-dir target",
        command="target/release/driver",
    ),
    "dart": Language(
        write_sources=_write_dart,
        add_binding="with `dart pub add` (for a Flutter package, see flutter/README.md)",
        adapter="adapter.dart",
        build=f"dart compile exe adapter.dart --output {PROGRAM}",
        command=f"./{PROGRAM}",
        setup_action=("dart-lang/setup-dart@v1", "sdk: stable"),
        install="dart pub get",
        variables={"FLUTTER_ROOT": "$PWD/flutter"},
    ),
}


def write_driver(name: str, destination: Path) -> str:
    """Write the project into a new or empty folder. Returns how to build and run it."""
    language = LANGUAGES[name]
    try:
        destination.mkdir(parents=True, exist_ok=True)
        if any(destination.iterdir()):
            raise ConformanceError(f"{destination} is not empty; name a new or an empty folder")
        language.write_sources(destination)
        _write_project_files(language, destination)
    except OSError as error:
        raise ConformanceError(f"cannot write to {destination}: {error.strerror}") from error
    doctor = f'tflite-conformance doctor --driver "{language.command}"'
    commands = filter(None, [language.build, doctor, "tflite-conformance run"])
    return (
        f"In {destination}, add your binding {language.add_binding},\n"
        f"and fill in {language.adapter}. Then, there:\n\n"
        + "".join(f"    {command}\n" for command in commands)
        + f"\nFor CI, move {WORKFLOW} to the same place at your repository's root.\n"
    )


def _write_project_files(language: Language, destination: Path) -> None:
    templates = Environment(
        loader=FileSystemLoader(DRIVERS / "project"),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    templates.filters["workflow_text"] = _workflow_text
    facts = {
        "language": language,
        "folder": _place_in_repository(destination.resolve()),
        "suite": _pinned_requirement(),
        "heap_check": os.name != "nt",
    }
    for template, file in _PROJECT_FILES.items():
        (destination / file).parent.mkdir(parents=True, exist_ok=True)
        (destination / file).write_text(templates.get_template(template).render(facts), "utf-8")


def _workflow_text(text: str) -> str:
    """A YAML string that GitHub does not take for an expression."""
    return json.dumps(text.replace("${{", "${{ '${{' }}"), ensure_ascii=False)


def _place_in_repository(folder: Path) -> str:
    root = next((each for each in folder.parents if (each / ".git").exists()), folder)
    return folder.relative_to(root).as_posix()


def _pinned_requirement() -> str | None:
    """This very commit, if the suite was installed from a git URL that CI can reach too."""
    origin = json.loads(distribution("tflite-conformance").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id")
    is_public = url.startswith("https://") and "@" not in url
    return f"git+{url}@{commit}" if commit and is_public else None
