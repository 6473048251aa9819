"""What LiteRT says of the GPU. Its API has no call for that, but it logs it as it compiles."""

import os
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_ADAPTER = re.compile(r"Selected adapter: (.+?), arch=.*?backend=(\w+)")
_NO_DEVICE = re.compile(
    r"Failed to initialize \w+ environment: .+|GPU accelerator could not be loaded.*"
)
_DECLINED = re.compile(
    r"not supported by GPU delegate:\n(.*?)\n(No|\d+) operations will run on the GPU", re.DOTALL
)
_STARTED = re.compile(r"Initializing \S+-based API from")
_REASON = re.compile(r"^(?:CUSTOM )?(\S+): (.+)$", re.MULTILINE)
_ERROR = re.compile(r"^(?:E\d{4} .*?\] |ERROR: )(?!\[|Following)(.+)$", re.MULTILINE)
_STDERR = 2
_ONE_AT_A_TIME = threading.Lock()


class GpuLog:
    text = ""

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Keeps what native code writes to stderr, and then passes it on."""
        with _ONE_AT_A_TIME, tempfile.TemporaryFile() as file:
            usual = os.dup(_STDERR)
            os.dup2(file.fileno(), _STDERR)
            try:
                yield
            finally:
                os.dup2(usual, _STDERR)
                os.close(usual)
                file.seek(0)
                os.write(_STDERR, written := file.read())
                self.text = written.decode(errors="replace").replace("\r\n", "\n")

    @property
    def no_device(self) -> str | None:
        found = _NO_DEVICE.search(self.text)
        return found[0] if found else None

    @property
    def errors(self) -> str:
        """The first few. The binding's own exception names only a line of its source."""
        return " ".join(_ERROR.findall(self.text)[:2])

    @property
    def took_all(self) -> bool:
        return bool(_STARTED.search(self.text)) and not _DECLINED.search(self.text)

    def described(self) -> dict[str, Any]:
        """As keys of the protocol's `gpu`. There is a complaint for each subgraph that has any."""
        adapter, complaints = _ADAPTER.search(self.text), _DECLINED.findall(self.text)
        reasons = (found for lines, _ in complaints for found in _REASON.findall(lines))
        counts = [int(count) if count.isdecimal() else 0 for _, count in complaints]
        return {
            "adapter": f"{adapter[1]} by {adapter[2]}" if adapter else None,
            "declined": [{"operator": name, "reason": why} for name, why in dict.fromkeys(reasons)],
            "taken": sum(counts) if counts else None,
        }
