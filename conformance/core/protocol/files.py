"""Changes to model files, which the runner makes itself or sends to a driver on another machine.

It needs only the standard library and numpy, since the Python driver uses it too.
"""

import os
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from conformance.core.protocol.tensors import from_base64, to_base64

FileVerb = Literal["write", "truncate", "remove", "folder", "link", "hard-link", "readonly"]


@dataclass(frozen=True)
class FileOp:
    do: FileVerb
    path: str
    """Relative to the scratch folder, with `/` between its parts."""
    data: bytes = b""
    offset: int = 0
    to: str = ""

    @classmethod
    def from_request(cls, request: dict[str, Any]) -> "FileOp":
        data = from_base64(request.get("data", ""))
        return cls(
            request["do"], request["path"], data, request.get("offset", 0), request.get("to", "")
        )

    def request(self) -> dict[str, Any]:
        request: dict[str, Any] = {"op": "file", "do": self.do, "path": self.path}
        if self.do == "write":
            request |= {"data": to_base64(self.data), "offset": self.offset}
        return request | {"to": self.to} if self.to else request

    def apply(self, scratch: Path) -> None:
        path = scratch / self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if self.do == "write":
            with path.open("r+b" if path.exists() else "wb") as file:
                file.seek(self.offset)
                file.write(self.data)
        elif self.do == "truncate":
            os.truncate(path, 0)
        elif self.do == "remove":
            path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)
        elif self.do == "folder":
            path.mkdir()
        elif self.do == "link":
            path.symlink_to(self.to, target_is_directory=(path.parent / self.to).is_dir())
        elif self.do == "hard-link":
            os.link(path.parent / self.to, path)
        else:
            path.chmod(stat.S_IRUSR)
