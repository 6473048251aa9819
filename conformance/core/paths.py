"""Where the bundled files and the user's cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = PACKAGE if (PACKAGE / "specs").is_dir() else PACKAGE.parent
SPECS = _ROOT / "specs"
TESTDATA = _ROOT / "testdata"
DRIVERS = _ROOT / "drivers"
KNOWN_FAILURES = _ROOT / "known-failures"


def cache_folder() -> Path:
    return Path(os.environ.get("TFLITE_CONFORMANCE_CACHE") or user_cache_path("tflite-conformance"))
