"""The plugin under a user's own pytest."""

import json
import shutil
from xml.etree import ElementTree

import pytest


@pytest.fixture
def project(pytester, spec):
    shutil.copy(spec(good=1, wrong=101, lacking=105), pytester.path)
    pytester.makefile(".yaml", docker="services: {}")
    return pytester


def test_without_a_backend_it_collects_and_imports_nothing(project):
    project.makepyfile(
        """
        import sys

        def test_light():
            assert not {"numpy", "pydantic", "yaml"} & set(sys.modules)

        def test_the_name_is_the_users():
            import conformance

            assert conformance.OWNER == "the user"

        def test_fixture(tflite_backend):
            raise AssertionError
        """
    )
    project.mkpydir("conformance").joinpath("__init__.py").write_text("OWNER = 'the user'")
    project.runpytest_subprocess().assert_outcomes(passed=2, skipped=1)
    asked = project.runpytest_subprocess("--tflite-backend=ctypes")
    assert asked.ret == pytest.ExitCode.USAGE_ERROR
    asked.stderr.fnmatch_lines(["*__init__.py hides the package*"])


def test_a_failure_shows_the_line_step_values_and_rerun(project, fake):
    project.makeconftest("def pytest_runtest_setup(item): assert 'db' not in item.fixturenames")
    result = project.runpytest_subprocess(".", "--tflite-driver", fake(), "--junitxml=junit.xml")
    result.assert_outcomes(passed=1, failed=1, skipped=1)
    result.stdout.fnmatch_lines(
        [
            "*spec.yaml:21: t/wrong on driver, route array",
            "  step: 5. read: {output: 0}",
            "  expected: float32 [[]102.0, 3.0, 4.0, 5.0]",
            "  observed: float32 [[]102.0, 4.0, 4.0, 5.0]",
            "  rerun: tflite-conformance run *spec.yaml --driver * --case t/wrong --route array",
        ]
    )
    names = [node.get("name") for node in ElementTree.parse("junit.xml").iter("testcase")]
    assert names == [f"t/{name}[array-driver]" for name in ("good", "wrong", "lacking")]


def test_selection_and_xdist(project, fake):
    run = "spec.yaml", "--tflite-driver", fake(), "--tflite-backend", "ctypes", "--strict-markers"
    project.runpytest_subprocess(*run, "-k", "wrong and ctypes").assert_outcomes(passed=1)
    assert (
        project.runpytest_subprocess(*run, "-m", "safe").ret == pytest.ExitCode.NO_TESTS_COLLECTED
    )
    spread = project.runpytest_subprocess(*run, "-m", "core", "-n2", "--tflite-json=report.json")
    spread.assert_outcomes(passed=4, failed=1, skipped=1)
    assert '"t/wrong":{"title":"wrong"' in (project.path / "report.json").read_text()


@pytest.mark.deep
def test_with_no_path_it_runs_the_bundled_specs(pytester):
    result = pytester.runpytest_subprocess("--tflite-backend=ctypes", "-k", "smoke", "-v")
    assert result.ret == 0
    result.stdout.fnmatch_lines(["smoke::smoke/*-ctypes]* PASSED*"])


def test_known_failures_are_xfails_and_unsupported_alone_fails(project, fake):
    known = 'version: 1\nfailures: [{reason: "Off\\e[2J by one", outcomes: fail, cases: t/wrong}]'
    run = "spec.yaml", "--tflite-driver", fake()
    run += ("--tflite-known-failures", project.makefile(".yml", known=known))
    result = project.runpytest_subprocess(*run, "-rx")
    result.assert_outcomes(passed=1, xfailed=1, skipped=1)
    assert "Off\\x1b[2J by one" in result.stdout.str()
    assert (result.ret, project.runpytest_subprocess(*run, "-k", "lacking").ret) == (0, 1)


def test_a_wrong_spec_is_a_collection_error(pytester):
    pytester.makefile(".yaml", spec="version: 1\ncases: [{id: a, title: b, steps: [invok]}]")
    result = pytester.runpytest_subprocess("spec.yaml", "--tflite-backend=ctypes")
    assert result.ret == 2
    result.stdout.fnmatch_lines(["*spec.yaml:2: unknown verb 'invok'; did you mean 'invoke'?"])


def test_the_fixture_runs_python_tests_on_each_backend(pytester, fake):
    pytester.makepyfile(
        """
        import numpy as np

        def test_run(tflite_backend):
            (output,) = tflite_backend.run("add.bin", np.array([101, 3], np.float32))
            assert output.tolist() == [303, 9]

        def test_check(tflite_backend):
            write = {"input": 0, "dtype": "float32", "values": [102, 0, 0, 0]}
            tflite_backend.check([{"open": "add_one.bin"}, "allocate", {"write": write}])
        """
    )
    run = ".", "--tflite-backend=ctypes", "--tflite-driver", fake()
    result = pytester.runpytest_subprocess(*run)
    result.assert_outcomes(passed=2, failed=2)
    result.stdout.fnmatch_lines(["*SIGSEGV*", "FAILED *test_run?driver?*"])


def test_a_printed_id_runs_that_case_again(project, fake):
    driver = "--tflite-driver", fake()
    project.makepyfile("raise ImportError")
    ids = "t::t/wrong[array-driver]", "smoke::smoke/add[bytes-driver]"
    result = project.runpytest_subprocess(*ids, *driver, "-v")
    result.assert_outcomes(passed=1, failed=1)
    assert all(f"\n{each} " in result.stdout.str() for each in ids)


def test_a_backend_with_no_case_to_run_is_not_green(pytester):
    pytester.makepyfile("def test_other(): pass")
    result = pytester.runpytest_subprocess(".", "--tflite-backend=ctypes")
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(["*no conformance case ran*"])


def test_a_case_that_pytest_timeout_stops_is_in_the_report(pytester, spec, fake):
    pytest.importorskip("pytest_timeout")
    run = spec(hang=103), "--tflite-driver", fake(), "--tflite-json=report.json", "--timeout=0.5"
    pytester.runpytest_subprocess(*run).assert_outcomes(failed=1)
    (result,) = json.loads((pytester.path / "report.json").read_text())["results"]
    assert (result["id"], result["outcome"], result["fails_run"]) == ("t/hang", "timeout", True)


def test_it_reads_the_projects_settings(project, fake):
    known = "version: 1\nfailures: [{reason: r, backend: mine, outcomes: fail, cases: t/wrong}]"
    project.makefile(".yml", known=known)
    project.makepyprojecttoml(
        f"""
        [tool.tflite-conformance]
        specs = "spec.yaml"
        bundled-specs = false
        known-failures = "known.yml"
        drivers.mine.command = {json.dumps(fake())}
        """
    )
    project.runpytest_subprocess("--tflite").assert_outcomes(passed=1, xfailed=1, skipped=1)
