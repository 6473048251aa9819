"""An option that shows no effect is the binding's fault only if its runtime could show one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EffectEvidence:
    on_reference: bool | None
    """The effect shows with the reference binding on the same library. None if that is untried."""
    has_native_runtime: bool
    """A native build is loaded. Each has threads and its own kernels; WebAssembly may not."""
    needs_delegate: bool
    """A build may leave any delegate out."""


def doubt_of_effect(evidence: EffectEvidence) -> str | None:
    """Why the lack of an effect cannot be laid on the binding. None if it can."""
    if evidence.on_reference is not None:
        return None if evidence.on_reference else "the reference binding shows none either"
    if evidence.needs_delegate:
        return "nothing shows that this runtime has the delegate"
    return None if evidence.has_native_runtime else "nothing shows that this runtime could do it"
