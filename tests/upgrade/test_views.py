import io

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from conformance.numerics.audit.views.markdown import audit_markdown
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.html.comparison import comparison_page
from conformance.upgrade.markdown import comparison_markdown
from conformance.upgrade.terminal import print_comparison
from tests.core.report.model_samples import audit_of, models_compared
from tests.core.report.samples import AWKWARD
from tests.upgrade.reports import CRASH, UNSUPPORTED, WRONG, report, result


def renderings(comparison, old=None, new=None):
    file = io.StringIO()
    print_comparison(comparison, Console(file=file))
    markdown = MarkdownIt().render(comparison_markdown(comparison))
    return file.getvalue(), markdown, comparison_page(comparison, old, new)


@pytest.mark.parametrize(
    ("before", "title", "fault"),
    [
        ({**CRASH, "reason": "Indices are unchecked."}, "Fixed", "Indices are unchecked."),
        ({**WRONG, "code": "poor-message"}, "Fixed", "messages do not name their cause"),
        (UNSUPPORTED, "Now supported", UNSUPPORTED["message"]),
    ],
)
def test_a_gain_is_not_titled_with_the_old_fault(before, title, fault):
    old, new = report(result(**before)), report(result())
    for text in renderings(compare_reports(old, new), old, new):
        assert text.index(f"{title}: area/case") < text.index(f"On the old side only: {fault}")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"noise": 0.3}, "no change beyond the noise"),
        (
            {"noise": 0.3, "limit": 0.1},
            "within the noise (30% over 5 rounds); past",
        ),
        ({"noise": 0, "rounds": 1}, "cannot tell a change from noise"),
        ({"noise": 0.1}, "+17%"),
    ],
)
def test_a_change_of_time_is_a_result_only_beyond_its_noise(keys, said):
    time = {"old": 1, "new": 1.17, "rounds": 5, **keys}
    for text in renderings(models_compared("m", invoke_seconds=time)):
        assert said in text
        assert ("17%" in text) == (said == "+17%")


@pytest.mark.parametrize(
    "summary",
    [
        lambda text: audit_markdown(audit_of(text)),
        lambda text: comparison_markdown(models_compared(text)),
    ],
)
def test_a_models_text_adds_no_markup_to_a_summary(summary):
    def structure(text):
        tokens = MarkdownIt().enable("table").parse(summary(text))
        return [each.type for token in tokens for each in (token, *(token.children or ()))]

    assert structure(AWKWARD + "\n```\n# a") == structure("plain")
