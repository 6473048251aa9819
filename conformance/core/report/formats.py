"""The kinds of file that commands write, and how to tell one from a file of the user's.

What any release wrote must stay recognisable, so a signature may only grow.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class Format:
    name: str
    start: bytes
    """A pattern for the first bytes."""
    keys: tuple[str, ...] = ()
    """Of a JSON document."""
    has_tensors: bool = False
    """Whether the folder `FILE.tensors` goes with it."""

    def describes(self, path: Path) -> bool:
        with path.open("rb") as file:
            # Git may have changed the line ends of a committed report.
            if not re.match(self.start, file.read(_HEAD_BYTES).replace(b"\r\n", b"\n")):
                return False
        try:
            return not self.keys or json.loads(path.read_bytes()).keys() >= set(self.keys)
        except (ValueError, RecursionError):
            return False


def _formats(of: str, key: str, title: bytes, summary: bytes) -> dict[str, Format]:
    page = rb"<!doctype html>\n(<.*>\n)*?<meta http-equiv=.Content-Security-Policy.*\n<title>.*: "
    keys = "version", "tool_version", key
    return {
        "json": Format(f"the JSON report of {of}", rb"\s*\{", keys, has_tensors=key == "results"),
        "html": Format(f"the page of {of}", page + title + rb"</title>\n"),
        "markdown": Format(f"the summary of {of}", rb"## %b\n\n\*\*%b\*\*\n" % (title, summary)),
    }


Formats = Mapping[str, Format]
"""By the name of the flag."""

RUN: Formats = {
    **_formats("a run", "results", rb"TFLite conformance", rb".*: .*\d.*"),
    "junit": Format("the JUnit XML of a run", rb'<\?xml.*\n<testsuites name="tflite-conformance"'),
    "badge": Format("the badge of a run", rb"<svg .*\n  <title>TFLite conformance: "),
}
AUDIT: Formats = _formats("an audit", "audits", rb"TFLite audit", rb".+")
COMPARISON: Formats = _formats(
    "a comparison", "pairs", rb"From .+ to .+", rb".*\d (result|model).*"
)
SPEC = Format("a spec", rb"(?s)(.*\n)?cases:", has_tensors=True)
