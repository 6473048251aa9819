"""Running code where a crash fails one test, and where misusing the heap is a crash."""

import os
import platform
import subprocess
import sys

from tests.support.paths import ROOT

MALLOC_CHECKING = {
    "LD_PRELOAD": "libc_malloc_debug.so.0",
    "MALLOC_CHECK_": "3",
    "MALLOC_PERTURB_": "165",
}


def run_module(module, *arguments, malloc_checking=True, timeout=300):
    environment = dict(os.environ)
    if malloc_checking and platform.libc_ver()[0] == "glibc":
        environment |= MALLOC_CHECKING
    child = subprocess.run(
        [
            sys.executable,
            "-X",
            "faulthandler",
            "-m",
            f"tests.reference_binding.{module}",
            *arguments,
        ],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert child.returncode == 0, child.stdout + child.stderr
    assert "cannot be preloaded" not in child.stderr
    assert "Exception ignored" not in child.stderr
    return child.stdout
