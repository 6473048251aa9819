"""Telling one backend's failures apart by likely cause, from the results alone.

Failures with one symptom are a group. The passing results are then the control: a circumstance
such as an element type, which failures have and passes lack, splits a group whose symptom is as
vague as "wrong values", and joins groups that are one fault with several faces.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from conformance.core.report.circumstances import circumstances
from conformance.core.report.symptoms import Symptom, symptom, symptom_in_right_use, title
from conformance.core.results.model import CaseInfo, Result

# A circumstance splits a group if this share of the results with it fail, and so many times fewer
# of those without it.
_SPLITTING_SHARE = 0.5
_SPLITTING_RATIO = 5
_FEWEST_TO_SPLIT = 3
_MOST_STRAYS = 8
# It joins groups if it is rare, and they have most of its results: so many for each that passes.
_JOINING_RATIO = 3
_RARE = 0.15


@dataclass(frozen=True)
class Group:
    title: str
    results: list[Result]
    evidence: str | None = None
    in_right_use: bool = False


def likely_causes(
    failures: Sequence[Result], passes: Sequence[Result], cases: Mapping[str, CaseInfo]
) -> list[Group]:
    return _Grouping(failures, passes, cases).groups() if failures else []


class _Grouping:
    def __init__(
        self, failures: Sequence[Result], passes: Sequence[Result], cases: Mapping[str, CaseInfo]
    ) -> None:
        self.failures, self.passes, self.cases = failures, passes, cases
        self.of = {id(each): circumstances(each, cases[each.id]) for each in (*failures, *passes)}
        self.passing, self.failing = self.count(passes), self.count(failures)

    def count(self, results: Sequence[Result]) -> Counter[str]:
        return Counter(each for result in results for each in self.of[id(result)])

    def groups(self) -> list[Group]:
        groups: list[Group] = []
        for found, results in self.by_symptom().items():
            whole = Group(title(found, results), results, in_right_use=found.in_right_use)
            if not found.in_right_use or found.quote or _is_damaged_heap(results):
                groups.append(whole)
            else:
                *marked, rest = self.split(whole)
                groups += [*marked, *(self.strays(rest) if found.is_vague else [rest])]
        groups = [group for group in groups if group.results]
        return self.joined(groups)

    def by_symptom(self) -> dict[Symptom, list[Result]]:
        """A misuse explains no crash in a call that crashes more often without any."""
        crashes = [each for each in self.failures if each.outcome == "crash"]
        counts = Counter((self.verb(each), each.misuse) for each in crashes)
        groups = defaultdict(list)
        for result in self.failures:
            case, verb = self.cases[result.id], self.verb(result)
            crashes_anyway = counts[verb, None] > 2 * counts[verb, result.misuse]
            if result.outcome == "crash" and crashes_anyway and _is_of_data(result):
                groups[symptom_in_right_use(result, None)].append(result)
            else:
                groups[symptom(result, case)].append(result)
        return groups

    def verb(self, result: Result) -> str | None:
        step = self.cases[result.id].step(result.step)
        return step.verb if step else None

    def split(self, group: Group) -> Iterator[Group]:
        """The last group is the rest, which may be empty."""
        left = group.results
        while found := self.telling(left):
            marked = [result for result in left if found in self.of[id(result)]]
            evidence = self.evidence(found, len(marked), "in this way")
            yield Group(f"{group.title}, with {found}", marked, evidence, in_right_use=True)
            left = [result for result in left if found not in self.of[id(result)]]
        yield Group(group.title, left, in_right_use=True)

    def strays(self, group: Group) -> list[Group]:
        """A fault that needs no circumstance fails many cases, so a few are likely unrelated."""
        if len(group.results) > _MOST_STRAYS:
            return [group]
        alike = defaultdict(list)
        for result in group.results:
            models = ", ".join(model.file for model in self.cases[result.id].models)
            place = f"at {self.verb(result) or 'the end'}" + (f", with {models}" if models else "")
            alike[place].append(result)
        return [
            Group(f"{group.title} {place}", results, in_right_use=True)
            for place, results in alike.items()
        ]

    def telling(self, failures: list[Result]) -> str | None:
        """Of the circumstances that mark these failures, the one that marks most, and best."""
        telling = []
        for found, failed in self.count(failures).items():
            others = len(failures) + len(self.passes) - failed - self.passing[found]
            share = failed / (failed + self.passing[found])
            share_without = (len(failures) - failed) / others if others else 1
            least_share = max(_SPLITTING_SHARE, _SPLITTING_RATIO * share_without)
            if failed >= _FEWEST_TO_SPLIT and share >= least_share:
                telling.append((failed * share, found))
        return max(telling, key=lambda each: each[0])[1] if telling else None

    def joined(self, groups: list[Group]) -> list[Group]:
        while joint := max(self.joints(groups), key=lambda each: each[0], default=None):
            _, found, members = joint
            members.sort(key=lambda group: -len(group.results))
            results = [result for group in members for result in group.results]
            counts = self.evidence(found, len(results), f"in {len(members)} ways")
            evidence = f"{counts} The most common: {members[0].title}"
            groups = [group for group in groups if not any(group is each for each in members)]
            groups.append(Group(f"Failures with {found}", results, evidence))
        return groups

    def joints(self, groups: list[Group]) -> Iterator[tuple[float, str, list[Group]]]:
        shared_by = defaultdict(list)
        for group in (group for group in groups if group.in_right_use):
            for found, count in self.count(group.results).items():
                if count == len(group.results):
                    shared_by[found].append(group)
        for found, members in shared_by.items():
            having = self.passing[found] + self.failing[found]
            explained = sum(len(group.results) for group in members)
            is_rare = having <= _RARE * (len(self.passes) + len(self.failures))
            marks_them = explained >= _JOINING_RATIO * self.passing[found]
            if len(members) > 1 and is_rare and marks_them and explained > having / 2:
                yield explained * explained / having, found, members

    def evidence(self, found: str, failed: int, how: str) -> str:
        return f"Of the results with {found}, {failed} fail {how} and {self.passing[found]} pass."


def _is_damaged_heap(results: list[Result]) -> bool:
    """Many crashes that end in several ways come from one fault, whatever their circumstances."""
    endings = Counter(result.exit for result in results if result.outcome == "crash")
    return sum(count > _MOST_STRAYS for count in endings.values()) > 1


def _is_of_data(result: Result) -> bool:
    return result.misuse in ("wrong-size", "wrong-shape", "wrong-type", "buffer-layout")
