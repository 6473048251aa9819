"""Whether an option that showed no effect is a failure, or only cannot be seen here."""

from conformance.backends.taken import has_native_runtime
from conformance.core.earned.effects import EffectEvidence, doubt_of_effect
from conformance.core.engine.blame import Arbiter
from conformance.core.engine.likeness import Run
from conformance.core.engine.plants import Plants
from conformance.core.engine.stand_ins import kernels_of, runs_plain_model
from conformance.core.engine.verdict import Mismatch, Verdict


def confirmed_effect(arbiter: Arbiter, plants: Plants, run: Run) -> Verdict:
    verdict, backend, options = run.verdict, run.backend, kernels_of(run.case)
    assert verdict.mismatch is not None
    is_threads = verdict.mismatch.subject == "threads"
    if not runs_plain_model(backend, options):
        return verdict
    second = arbiter.second_opinion(run.case, run.route)
    # What the command chose, such as a GPU, may need neither threads nor the CPU's kernels.
    is_as_written = not (backend.options.given.keys() - {"threads", "kernels"}) and (
        bool(options.kernels) or not backend.options.on_gpu
    )
    doubt = doubt_of_effect(
        EffectEvidence(
            on_reference=None if second is None else not second.verdict.failed,
            has_native_runtime=is_as_written and has_native_runtime(backend.processes()),
            needs_delegate=options.asks_for_delegate and not is_threads,
        )
    )
    if not doubt and is_threads and not plants.sees_threads():
        doubt = "no measure of this driver grew with planted threads"
    if doubt:
        mismatch = Mismatch("unseen-effect", f"the option shows no effect, but {doubt}")
        return Verdict("unsupported", verdict.step, mismatch)
    return verdict
