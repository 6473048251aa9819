"""How a model is run. This is the one place that knows the kernel sets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Any, Literal

from conformance.core.wording import counted

Kernels = Literal["xnnpack", "builtin", "reference", "gpu"]
PrecisionName = Literal["fp32", "fp16"]


@dataclass(frozen=True)
class KernelSet:
    title: str
    flags: tuple[str, ...]
    """How the command line chooses it."""
    request: Mapping[str, bool]
    """How the protocol's `open` chooses it."""
    resolver: str | None
    """The wheels' `OpResolverType` for it, if they have it."""
    declared_by: str | None = None
    """The key of the handshake without which a driver lacks it."""
    falls_back_to: Kernels | None = None
    """A delegate leaves to these kernels whatever it does not take."""
    fp16_declared_by: str | None = None
    """The key of the handshake that offers it in fp16. Without one, it is always fp32."""


PLAINEST: Kernels = "builtin"
"""Every other set shares code with these."""
_USUAL: Kernels = "xnnpack"

KERNELS: dict[Kernels, KernelSet] = {
    "xnnpack": KernelSet(
        "XNNPACK",
        ("--xnnpack",),
        {"xnnpack": True},
        "AUTO",
        falls_back_to=PLAINEST,
        fp16_declared_by="xnnpack_fp16",
    ),
    "builtin": KernelSet(
        "builtin kernels",
        ("--no-xnnpack",),
        {"xnnpack": False},
        "BUILTIN_WITHOUT_DEFAULT_DELEGATES",
    ),
    "reference": KernelSet(
        "reference kernels",
        ("--kernels", "reference"),
        {"xnnpack": False, "reference_kernels": True},
        "BUILTIN_REF",
        declared_by="reference_kernels",
    ),
    "gpu": KernelSet(
        "GPU kernels",
        ("--kernels", "gpu"),
        {"gpu": True},
        None,
        declared_by="gpu",
        falls_back_to="xnnpack",
        fp16_declared_by="gpu",
    ),
}
CPU_KERNELS: tuple[Kernels, ...] = ("xnnpack", "builtin", "reference")
"""Those that need no device, and so are tried without being asked for."""


def kernels_by_switch(xnnpack: bool) -> Kernels:
    """What `xnnpack` in a spec, and `--xnnpack/--no-xnnpack`, stand for."""
    return "xnnpack" if xnnpack else PLAINEST


@dataclass(frozen=True)
class Delegate:
    """An external delegate: a plug-in on the driver's machine, and the options that it gets."""

    library: str
    options: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.library)

    @property
    def is_users(self) -> bool:
        return self.library not in ("", PROBE)

    @property
    def flags(self) -> list[str]:
        pairs = (("--delegate-option", f"{key}={value}") for key, value in self.options)
        return ["--delegate", self.library, *(word for pair in pairs for word in pair)]

    @property
    def title(self) -> str:
        return f"the delegate {PureWindowsPath(self.library).name}"


NO_DELEGATE = Delegate("")
"""Unlike None, it keeps the backend's own delegate away."""
PROBE = "<probe>"
"""Stands for the library of the bundled cases' delegate, which is built when they need it."""


@dataclass(frozen=True)
class RunOptions:
    """None leaves a choice to the backend's options, and then to the binding."""

    kernels: Kernels | None = None
    threads: int | None = None
    precision: PrecisionName | None = None
    """What is asked for. Only a run can show what is used."""
    delegate: Delegate | None = None
    """It comes before the kernels, which get what it leaves."""

    @property
    def given(self) -> dict[str, Any]:
        """As the keys of a spec's `open`. A spec names no library, as that would run its code."""
        chosen = self._chosen
        return chosen | {"delegate": bool(self.delegate)} if "delegate" in chosen else chosen

    @property
    def _chosen(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}

    @property
    def on_delegate(self) -> bool:
        """One of the user's."""
        return self.delegate is not None and self.delegate.is_users

    @property
    def without_delegate(self) -> "RunOptions":
        return replace(self, delegate=NO_DELEGATE) if self.delegate else self

    def over(self, defaults: "RunOptions") -> "RunOptions":
        return replace(defaults, **chosen) if (chosen := self._chosen) else defaults

    @property
    def kernels_only(self) -> "RunOptions":
        return replace(self, threads=None)

    @property
    def kernel_set(self) -> KernelSet:
        """Without a choice, the one that most bindings use."""
        return KERNELS[self.kernels or _USUAL]

    @property
    def on_gpu(self) -> bool:
        return self.kernels == "gpu"

    @property
    def asks_for_fp16(self) -> bool:
        return self.precision == "fp16" and bool(self.kernel_set.fp16_declared_by)

    @property
    def needs_compiled_model(self) -> bool:
        """LiteRT's `Interpreter` and the C API's cannot ask for these."""
        return self.on_gpu or self.asks_for_fp16

    def lacked_by(self, handshake: object) -> str | None:
        """What a driver would have to declare for these options, in words."""
        kernels = self.kernel_set
        if self.delegate and not getattr(handshake, "delegates", False):
            return "external delegates"
        if kernels.declared_by and not getattr(handshake, kernels.declared_by):
            return kernels.title
        if self.asks_for_fp16 and not getattr(handshake, str(kernels.fp16_declared_by)):
            return f"{kernels.title} in fp16"
        return None

    @property
    def asks_for_delegate(self) -> bool:
        return bool(self.delegate or (self.kernels and self.kernel_set.falls_back_to))

    @property
    def fallback(self) -> "RunOptions | None":
        """The same without the delegate, if there may be one."""
        if self.delegate:
            return self.without_delegate
        kernels = self.kernel_set.falls_back_to
        precision: PrecisionName | None = "fp32" if self.precision else None
        return replace(self, kernels=kernels, precision=precision) if kernels else None

    @property
    def running(self) -> set[Kernels]:
        """The sets whose kernels may take a part of the model."""
        return {self.kernels or _USUAL, *(self.fallback.running if self.fallback else ())}

    @property
    def request(self) -> dict[str, Any]:
        """As the keys of the protocol's `open`, but for the delegate."""
        threads = {} if self.threads is None else {"threads": self.threads}
        has_choice = self.precision and self.kernel_set.fp16_declared_by
        precision = {"precision": self.precision} if has_choice else {}
        return {**threads, **(self.kernel_set.request if self.kernels else {}), **precision}

    @property
    def flags(self) -> list[str]:
        threads = [] if self.threads is None else ["--threads", str(self.threads)]
        precision = ["--precision", self.precision] if self.precision else []
        delegate = self.delegate.flags if self.delegate else []
        return [*(self.kernel_set.flags if self.kernels else ()), *precision, *threads, *delegate]

    @property
    def in_words(self) -> str:
        """Such as "XNNPACK and 2 threads". Empty if nothing is chosen."""
        kernels = [self.kernel_set.title] if self.kernels else []
        threads = [] if self.threads is None else [counted(self.threads, "thread")]
        how = " in ".join([*kernels, *([self.precision] if self.precision else [])])
        delegate = [self.delegate.title] if self.delegate else []
        return " and ".join(filter(None, [*delegate, how, *threads]))


UNCHOSEN = RunOptions()
