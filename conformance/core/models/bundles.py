"""The models within a bundle: LiteRT-LM's `.litertlm`, or MediaPipe's `.task`, which is a zip."""

import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from conformance.core.models.reader import ModelError
from conformance.core.models.tables import IDENTIFIER

SUFFIXES = (".litertlm", ".task")
_MAGIC, _HEADER_AT, _STRING_VALUE = b"LITERTLM", 32, 9
_CHUNK, _DEEPEST, _LONGEST_STEM = 1 << 22, 3, 80
_DAMAGE = (struct.error, zipfile.BadZipFile, zlib.error, EOFError, TypeError, ValueError)
# zipfile's words for a password, and for a compression that it lacks.
_UNREADABLE = (RuntimeError, NotImplementedError)


class ModelFile(NamedTuple):
    name: str
    """What the user calls it: a path, or BUNDLE:MEMBER."""
    path: Path

    def shown(self, message: str) -> str:
        return message.replace(str(self.path), self.name)


class _Member(NamedTuple):
    name: str
    source: IO[bytes]
    """At the member's start."""
    size: int


def models_in(named: Path, folder: Path) -> list[ModelFile]:
    """A bundle's models are copied to `folder`. Any other path stands for itself."""
    bundle, wanted = _split(named)
    try:
        if not _is_bundle(bundle):
            return [ModelFile(str(named), named)]
        names, models = list[str](), list[ModelFile]()
        with bundle.open("rb") as file:
            for member in _members(file, _DEEPEST):
                names.append(member.name)
                if wanted in (None, member.name):
                    copy = _copy(member, folder, bundle.stem)
                    models.append(ModelFile(f"{bundle}:{member.name}", copy))
    except OSError as error:
        raise ModelError(f"cannot unpack {bundle}: {error.strerror or error}") from error
    except _DAMAGE:
        raise ModelError(f"{bundle} is damaged or cut short") from None
    except _UNREADABLE as error:
        raise ModelError(f"cannot unpack {bundle}: {error}") from None
    if not models:
        choices = f" named {wanted!r}; choose from {', '.join(names)}" if names else ""
        raise ModelError(f"{bundle} holds no TFLite model{choices}")
    return models


def _split(named: Path) -> tuple[Path, str | None]:
    found = re.fullmatch(rf"(.+?(?:{'|'.join(map(re.escape, SUFFIXES))})):(.+)", named.as_posix())
    return (Path(found[1]), found[2]) if found and not named.exists() else (named, None)


def _is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(len(_MAGIC))
    # A model may have a zip of labels at its end, and a .task for the web is a bare model.
    return start == _MAGIC or (path.suffix.lower() in SUFFIXES and start[4:] != IDENTIFIER)


def _members(file: IO[bytes], depth: int) -> Iterator[_Member]:
    if file.read(len(_MAGIC)) == _MAGIC:
        yield from _sections(file)
        return
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            with archive.open(entry) as source:
                if _starts_a_model(source):
                    yield _Member(entry.filename, source, entry.file_size)
                elif depth and entry.filename.lower().endswith(SUFFIXES):
                    for inner in _members(source, depth - 1):
                        yield inner._replace(name=f"{entry.filename}/{inner.name}")


def _sections(file: IO[bytes]) -> Iterator[_Member]:
    file.seek(_HEADER_AT - 8)
    (end,) = struct.unpack("<Q", file.read(8))
    header = file.read(max(0, min(end - _HEADER_AT, _CHUNK)))
    sections = _tables(_table(_table_at(header, 0), 1), 0)
    for number, section in enumerate(sections):
        start, end = (_number(section, slot, "<Q") for slot in (1, 2))
        file.seek(start)
        if _starts_a_model(file):
            yield _Member(_model_type(section) or f"section-{number}", file, end - start)


def _model_type(section: Any) -> str | None:
    for item in _tables(section, 0):
        if _text(item, 0) == "model_type" and _number(item, 1, "<B") == _STRING_VALUE:
            return _text(_table(item, 2), 0)
    return None


def _table_at(content: bytes, pointer: int) -> Any:
    from flatbuffers.table import Table

    return Table(content, pointer + struct.unpack_from("<I", content, pointer)[0])


def _offset(table: Any, slot: int) -> int:
    return int(table.Offset(4 + 2 * slot))


def _table(table: Any, slot: int) -> Any:
    return _table_at(table.Bytes, table.Pos + _offset(table, slot))


def _tables(table: Any, slot: int) -> Iterator[Any]:
    if offset := _offset(table, slot):
        for index in range(table.VectorLen(offset)):
            yield _table_at(table.Bytes, table.Vector(offset) + 4 * index)


def _number(table: Any, slot: int, form: str) -> int:
    offset = _offset(table, slot)
    return offset and int(struct.unpack_from(form, table.Bytes, table.Pos + offset)[0])


def _text(table: Any, slot: int) -> str:
    return str(table.String(table.Pos + _offset(table, slot)).decode(errors="replace"))


def _starts_a_model(source: IO[bytes]) -> bool:
    start = source.tell()
    identifier = source.read(8)[4:]
    source.seek(start)
    return identifier == IDENTIFIER


def _copy(member: _Member, folder: Path, bundle: str) -> Path:
    stem = re.sub(r"[^\w.-]+", "-", f"{bundle}-{PurePosixPath(member.name).stem}")[:_LONGEST_STEM]
    path = folder / str(sum(1 for _ in folder.iterdir())) / f"{stem}.tflite"
    path.parent.mkdir()
    with path.open("wb") as copy:
        while left := member.size - copy.tell():
            if left < 0 or not (chunk := member.source.read(min(left, _CHUNK))):
                raise EOFError
            copy.write(chunk)
    return path
