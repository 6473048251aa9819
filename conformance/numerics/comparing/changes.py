"""What differs about a model, in the terms that a comparison of cases uses."""

from collections.abc import Callable, Sequence
from pathlib import Path

from conformance.backends.scratch import scratch_folder
from conformance.core.differences.changes import Category, Change
from conformance.core.differences.fields import differing_fields
from conformance.core.engine.session import Session
from conformance.numerics.comparing.runs import Stopped
from conformance.numerics.recording.drafts import Draft, Drafter, observe, slug
from conformance.numerics.recording.tensor_files import TensorFiles
from conformance.numerics.samples import Samples


class ModelChanges:
    def __init__(self, sessions: Sequence[Session], path: Path) -> None:
        self._sessions, self._path = sessions, path
        self.found: list[tuple[Category, Change]] = []
        self.notes: list[str] = []
        self.gaps: list[str] = []
        """Why it may have got worse unseen."""
        self._incidents_before = [len(session.incidents) for session in sessions]
        self.compared = 0
        """How many cases of metadata both sides finished."""

    def add_stop(self, stopped: Stopped, if_only_old: Category = "fix") -> None:
        old, new = stopped.old, stopped.new
        stop = new or old
        assert stop is not None
        if old and new and not (new.is_fatal and not old.is_fatal):
            left_out = f"{stopped.case_id} is left out, as neither side runs it: {stop}"
            (self.notes if stopped.is_lacked else self.gaps).append(left_out)
            return
        category: Category = "regression" if new else if_only_old
        if stop.outcome == "unsupported":
            category = "lost" if new else "gained"
        was, now = (each.cause if each else "runs" for each in (old, new))
        self.found.append((category, self._change(stopped.case_id, stop.verb, was, now)))

    def add_metadata(self, samples: Samples, is_wanted: Callable[[str], bool]) -> None:
        with scratch_folder() as folder:
            files = TensorFiles(folder)
            drafter = Drafter(self._path.absolute(), samples.model, files, self._path.stem)
            for draft in drafter.descriptions(next(iter(samples))):
                if is_wanted(draft.id):
                    self._add_fields(draft, folder)

    def add_incidents(self) -> None:
        """Failures that did not recur in a fresh process, or came as a process ended."""
        for session in self._sessions:
            session.restart()
        since = zip(self._sessions, self._incidents_before, strict=True)
        old, new = (session.incidents[count:] for session, count in since)
        if new and not old:
            case_id = f"{slug(self._path.stem)}/outputs"
            change = self._change(case_id, "an incident", "no incident", new[0].message)
            self.found.append(("regression", change))
            return
        for side, incidents in (("old", old), ("new", new)):
            for each in incidents:
                (self.gaps if each.case else self.notes).append(f"{side} side: {each.message}")

    def _add_fields(self, draft: Draft, folder: Path) -> None:
        case = draft.case()
        (old, old_stop), (new, new_stop) = (observe(each, case, folder) for each in self._sessions)
        if old_stop and not new_stop and observe(self._sessions[0], case, folder)[1] is None:
            self.gaps.append(f"the old side failed {draft.id} only once: {old_stop}")
            return
        is_port = len({each.runtime.is_micro for each in self._sessions}) > 1
        if is_port and new_stop and new_stop.outcome == "unsupported":
            # Code that moves to or from a microcontroller is written anew, and so loses no call.
            self.notes.append(f"{draft.id} is left out: {new_stop.cause}")
            return
        if old_stop or new_stop:
            self.add_stop(Stopped(draft.id, old_stop, new_stop), if_only_old="gained")
            return
        self.compared += 1
        for before, after in zip(old.observations, new.observations, strict=True):
            if differing := differing_fields(before, after, draft.fields[before.step]):
                _, was, now = differing
                subject = case.steps[before.step - 1].text
                self.found.append(("regression", self._change(draft.id, subject, was, now)))

    def _change(self, case_id: str, subject: str, was: str, now: str) -> Change:
        old, new = (session.choice.label for session in self._sessions)
        return Change(
            old_backend=old, new_backend=new, id=case_id, subject=subject, old=was, new=now
        )
