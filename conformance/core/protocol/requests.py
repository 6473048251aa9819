"""What the runner sends. It builds plain dictionaries, for speed; these types give the schema."""

from typing import Any, Literal

from typing_extensions import NotRequired, TypedDict

from conformance.core.elements import BufferType
from conformance.core.protocol.files import FileVerb
from conformance.core.vocabulary import InfoField, Layout, Releasable, Route, Side

ALWAYS_ANSWERED = ("hello", "echo", "collect", "recall", "scribble", "end")


class Buffer(TypedDict):
    """A caller's buffer: row-major little-endian elements in `data` or `file`, or `strings`."""

    dtype: BufferType
    shape: list[int]
    data: NotRequired[str]
    file: NotRequired[str]
    strings: NotRequired[list[str]]
    layout: NotRequired[Layout]
    reuse: NotRequired[str]
    hold: NotRequired[str]


class Target(TypedDict, total=False):
    """A tensor: exactly one of these."""

    input: int
    output: int
    index: int
    handle: str


class Wanted(TypedDict):
    """How the caller takes one result."""

    dtype: BufferType
    into: NotRequired[Buffer]
    hold: NotRequired[str]
    dequantize: NotRequired[bool]


class WantedOutput(Wanted):
    position: int


class _Numbered(TypedDict):
    n: int
    stack: NotRequired[bool]


class _OnInterpreter(_Numbered):
    on: str
    thread: NotRequired[str]
    watch: NotRequired[bool]


class Hello(_Numbered):
    op: Literal["hello"]
    protocol: int
    folder: NotRequired[str]


class Plain(_Numbered):
    op: Literal["version", "end"]


class Collect(_Numbered):
    op: Literal["collect"]
    exact: NotRequired[bool]
    overwrite: NotRequired[bool]


class Plant(_Numbered):
    op: Literal["plant"]
    what: Literal["file", "thread"]


class Echo(_Numbered):
    op: Literal["echo"]
    buffer: Buffer
    timed: NotRequired[bool]


class Held(_Numbered):
    op: Literal["recall", "scribble"]
    name: str


class ExternalDelegate(TypedDict):
    library: str
    options: dict[str, str]
    show_plan: NotRequired[bool]


class Open(_OnInterpreter):
    op: Literal["open"]
    model: str
    source: NotRequired[Literal["path", "bytes"]]
    relative: NotRequired[bool]
    share: NotRequired[str]
    hold: NotRequired[str]
    threads: NotRequired[int]
    xnnpack: NotRequired[bool]
    reference_kernels: NotRequired[bool]
    gpu: NotRequired[bool]
    delegate: NotRequired[ExternalDelegate]
    share_delegate: NotRequired[str]
    precision: NotRequired[Literal["fp32", "fp16"]]


class Simple(_OnInterpreter):
    op: Literal["counts", "allocate", "invoke", "reset", "close", "signatures", "race"]


class Release(_OnInterpreter):
    op: Literal["release"]
    what: Releasable


class Renew(_OnInterpreter):
    op: Literal["renew"]
    side: Side


class Find(_OnInterpreter):
    op: Literal["find"]
    side: Side
    name: str


class Resize(_OnInterpreter):
    op: Literal["resize"]
    input: int
    shape: list[int]
    strict: bool


class Handle(_OnInterpreter):
    op: Literal["handle"]
    target: Target
    name: str


class Info(_OnInterpreter):
    op: Literal["info"]
    target: Target
    fields: list[InfoField]


class Write(_OnInterpreter):
    op: Literal["write"]
    target: Target
    route: Route
    buffer: Buffer


class Read(_OnInterpreter, Wanted):
    op: Literal["read"]
    target: Target
    route: Route


class Run(_OnInterpreter):
    op: Literal["run"]
    route: Route
    inputs: list[Buffer]
    outputs: list[WantedOutput]


class Call(_OnInterpreter):
    op: Literal["call"]
    route: Route
    key: str
    inputs: dict[str, Buffer]
    outputs: dict[str, Wanted]


class Together(_Numbered):
    op: Literal["together"]
    lanes: list[list[dict[str, Any]]]


class Overlap(_Numbered):
    op: Literal["overlap"]
    runs: list[dict[str, Any]]


class File(_Numbered):
    op: Literal["file"]
    do: FileVerb
    path: str
    data: NotRequired[str]
    offset: NotRequired[int]
    to: NotRequired[str]


Request = (
    Hello | Plain | Echo | Held | Open | Simple | Release | Find | Resize | Handle | Info | Write
) | (Read | Run | Call | Renew | Together | Overlap | File | Collect | Plant)

Message = dict[str, Any]
"""A request as the runner builds it, before it is numbered."""
