"""The C library, as a build script finds and links it."""

import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from conformance.backends.toolchain import loader_environment
from conformance.cli import main
from reference_binding import find_library


def printed(*arguments):
    done = CliRunner().invoke(main, ["library", *map(str, arguments)])
    assert done.exit_code == 0, done.output
    return done.stdout.removesuffix("\n")


def test_it_prints_the_path_alone():
    assert printed() == str(find_library())


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="links with cc")
@pytest.mark.parametrize("flags", [[], ["-Wl,-soname,libanother.so.2"]])
def test_a_program_links_and_starts_whatever_the_library_calls_itself(tmp_path, monkeypatch, flags):
    def compile_c(source, *arguments):
        command = ["cc", "-xc", "-", *arguments]
        subprocess.run(command, input=source, text=True, cwd=tmp_path, check=True)

    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    compile_c("int answer(void) { return 42; }", "-shared", "-fPIC", "-o", "mine.so", *flags)
    folder = printed("--library", tmp_path / "mine.so", "--folder")
    program = "int answer(void); int main(void) { return answer(); }"
    compile_c(program, f"-L{folder}", "-ltensorflowlite_c")
    assert subprocess.run([tmp_path / "a.out"], env=loader_environment(folder)).returncode == 42
