"""Where the driver's files are: in the runner's scratch folder, or in one of its own."""

import atexit
import os
import platform
import secrets
import shutil
import tempfile
from pathlib import Path
from typing import Any

from conformance.core.protocol.files import FileOp
from conformance.core.protocol.framing import SCRATCH_VARIABLE
from conformance.core.protocol.shortages import is_shortage
from conformance.driver.adapter import RefusedError, UnsupportedError


class Workplace:
    def __init__(self) -> None:
        named = os.environ.get(SCRATCH_VARIABLE)
        self.scratch = Path(named) if named and Path(named).is_dir() else None
        """None on another machine, from where tensors travel in the replies."""
        self._name = f"tflite-conformance-{secrets.token_hex(12)}"

    def greeted(self, hello: dict[str, Any]) -> dict[str, Any]:
        self._name = Path(hello.get("folder") or self._name).name
        # An emulated Python shares the runner's files, but not its processor.
        here = {"platform": f"{platform.system()}-{platform.machine()}".lower()}
        return here if self.scratch else here | {"remote": True}

    def model_path(self, request: dict[str, Any]) -> str:
        path = str(request["model"] if self.scratch else self._folder() / request["model"])
        if not request.get("relative"):
            return path
        try:
            return os.path.relpath(path)
        except ValueError:
            raise UnsupportedError("the model is on another drive") from None

    def change(self, request: dict[str, Any]) -> None:
        try:
            FileOp.from_request(request).apply(self.scratch or self._folder())
        except OSError as error:
            if is_shortage(error):
                raise
            raise RefusedError(str(error)) from None

    def empty(self) -> None:
        """Also of what a driver that crashed has left."""
        atexit.unregister(self.empty)
        if not self.scratch:
            shutil.rmtree(Path(tempfile.gettempdir(), self._name), ignore_errors=True)

    def _folder(self) -> Path:
        folder = Path(tempfile.gettempdir(), self._name)
        if not folder.exists():
            folder.mkdir(mode=0o700)
            # A replay stops at the request that goes wrong, with no `end`.
            atexit.register(self.empty)
        return folder
