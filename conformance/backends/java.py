"""The backend for org.tensorflow.lite, and the start of a driver for another Java binding."""

import os
import platform
import sys
from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.checkup import check_protocol
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.toolchain import copy_files, require_tool, run_build, source_files
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

_LOOP = DRIVERS / "java" / "loop"
_ADAPTER = DRIVERS / "java" / "tensorflow-lite"
_TEMPLATE = DRIVERS / "java" / "template"
_PROJECT_FILES, _LOOP_FILES = ("pom.xml", "src/**/*.java"), "**/*.java"
_DEFAULT_VERSION = "0.27.0"

# DJL's name for each platform that it has built the JNI library for, and the library's file.
_JNI_LIBRARIES = {
    ("linux", "x86_64"): ("linux-x86_64", "libtensorflowlite_jni.so"),
    ("darwin", "x86_64"): ("osx-x86_64", "libtensorflowlite_jni.dylib"),
}

_JVM_FLAGS = (
    "--enable-native-access=ALL-UNNAMED",
    # A driver restarts often, and leak cases need its memory to follow what is live.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xms32m",
    "-Xmn16m",
    # Crashes and kills are routine, and must leave no files behind.
    f"-XX:ErrorFile={os.devnull}",
    "-XX:-CreateCoredumpOnCrash",
    "-XX:-UsePerfData",
)
# In the C locale, the JVM cannot open a file whose name is not ASCII.
_ENVIRONMENT = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}


def java(options: BackendOptions) -> Launch:
    if options.library or options.binding_source:
        raise SetupError(
            "It tests DJL's classes and JNI library, so it takes neither --library nor "
            "--binding-source. For another build, start from `new-driver --language java`."
        )
    if (host := (sys.platform, platform.machine())) not in _JNI_LIBRARIES:
        raise SetupError("DJL has the JNI library only for Linux and macOS on x86-64.")
    classifier, library = _JNI_LIBRARIES[host]
    jvm = require_tool("java", "Install a JDK, version 17 or later.")
    version = options.version or _DEFAULT_VERSION
    properties = [f"-Dbinding.version={version}", f"-Dnative.classifier={classifier}"]

    def launch(folder: Path, archive_flag: str) -> Launch:
        target = folder / "target"
        flags = [*_JVM_FLAGS, f"{archive_flag}={target / 'classes.jsa'}"]
        arguments = [str(target / "native" / "lib" / library), version]
        return Launch([jvm, *flags, "-jar", str(target / "driver.jar"), *arguments], _ENVIRONMENT)

    def build(folder: Path) -> None:
        maven = require_tool("mvn", "Install Apache Maven 3.6.3 or later.")
        _write_project(_ADAPTER, folder)
        run_build([maven, "--batch-mode", "--quiet", *properties, "package"], folder)
        # An archive of the classes that a trial run loads makes each restart quicker.
        list(check_protocol(launch(folder, "-XX:ArchiveClassesAtExit")))

    inputs = [str(Path(jvm).resolve()), *properties, *_JVM_FLAGS]
    sources = [*source_files(_ADAPTER, *_PROJECT_FILES), *source_files(_LOOP, _LOOP_FILES)]
    folder = cached_folder("java", [*inputs, *sources], build)
    return launch(folder, "-XX:SharedArchiveFile")


def write_template(destination: Path) -> None:
    _write_project(_TEMPLATE, destination)


def _write_project(project: Path, destination: Path) -> None:
    copy_files(project, destination, *_PROJECT_FILES)
    copy_files(_LOOP, destination / "src" / "main" / "java", _LOOP_FILES)
