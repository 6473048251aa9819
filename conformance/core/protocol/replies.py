"""What a driver sends back. Unknown keys are ignored, so that drivers can be newer than runners."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from conformance.core.limits import TENSOR_RANK
from conformance.core.protocol.declarations import Impossible, Limit, Precondition
from conformance.core.vocabulary import Feature, Route


class GarbageError(Exception):
    """A marked line that is not a valid reply."""


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)


class WireTensor(_Message):
    """Row-major little-endian elements in `data` (base64) or `file`, or base64 `strings`."""

    dtype: str | None = None
    shape: Annotated[list[int], Field(max_length=TENSOR_RANK)] | None = None
    data: str | None = None
    file: str | None = None
    strings: list[str] | None = None


class TensorInfo(_Message):
    name: str | None = None
    index: int | None = None
    dtype: str | None = None
    shape: list[int] | None = None
    shape_signature: list[int] | None = None
    nbytes: int | None = None
    scale: float | None = None
    zero_point: int | None = None
    scales: list[float] | None = None
    zero_points: list[int] | None = None
    axis: int | None = None


class SignatureNames(_Message):
    inputs: list[str]
    outputs: list[str]


class Handshake(_Message):
    protocol: int
    binding: str
    binding_version: str | None = None
    runtime_version: str | None = None
    library: str | None = None
    ops: list[str]
    routes: Annotated[list[Route], Field(min_length=1)]
    features: list[Feature] = []
    route_features: dict[Route, list[Feature]] = {}
    reference_kernels: bool = False
    delegates: bool = False
    gpu: bool = False
    xnnpack_fp16: bool = False
    limits: list[Limit] = []
    preconditions: list[Precondition] = []
    impossible: list[Impossible] = []
    extensions: list[str] = []
    remote: bool = False
    platform: str | None = None
    notes: str | None = None

    @property
    def operator_limit(self) -> Limit | None:
        """Where it says that its runtime has only some operators."""
        return next((limit for limit in self.limits if limit.what == "operators"), None)

    def features_on(self, route: Route) -> list[Feature]:
        return [*self.features, *self.route_features.get(route, ())]


class Memory(_Message):
    """What the driver's process holds, as far as it can tell."""

    resident: int
    allocated: int | None = None
    files: int | None = None
    threads: int | None = None


class Change(_Message):
    """Something of the caller's that the binding has changed."""

    what: str
    detail: str = ""


class Declined(_Message):
    operator: str
    reason: str


class GpuShare(_Message):
    """What the GPU took of a model, as the runtime tells it."""

    adapter: str | None = None
    inputs: list[int] = []
    outputs: list[int] = []
    """The positions of those that no operator on the CPU reads or writes."""
    declined: list[Declined] = []
    taken: int | None = None
    """How many operators it took, if it declined any."""

    @property
    def took_any(self) -> bool:
        return bool(self.taken or self.inputs or self.outputs)


class Answer(_Message):
    status: Literal["ok", "refused", "unsupported", "error"]
    message: str = ""
    guards: str | None = None
    changed: list[Change] | None = None
    seconds: float | None = None
    no_interpreter: bool = False
    panic: bool = False
    shortage: bool = False
    hello: Handshake | None = None
    plan: list[int] | None = None
    gpu: GpuShare | None = None
    version: str | None = None
    inputs: int | None = None
    outputs: int | None = None
    position: int | None = None
    info: TensorInfo | None = None
    tensor: WireTensor | None = None
    tensors: list[WireTensor] | None = None
    named: dict[str, WireTensor] | None = None
    signatures: dict[str, SignatureNames] | None = None
    memory: Memory | None = None


class Reply(Answer):
    n: int
    lanes: list[list[Answer]] | None = None
    runs: list[Answer] | None = None


_BARE_OK = Reply.model_construct(n=0, status="ok")


def decode_reply(text: bytes, number: int) -> Reply:
    """Decode what follows the marker, as the reply to request `number`."""
    # Half of all replies say no more. Nothing reads `n` once it has been checked.
    if text == b'{"n":%d,"status":"ok"}\n' % number:
        return _BARE_OK
    try:
        reply = Reply.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the reply"
        raise GarbageError(f"{where}: {first['msg']}, in {text[:200]!r}") from None
    if reply.n != number:
        raise GarbageError(f"the reply is numbered {reply.n}, but request {number} was waiting")
    return reply
