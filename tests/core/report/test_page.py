"""The HTML page, in headless Chromium."""

import re
import shutil

import numpy as np
import pytest

from conformance.core.printable import printable
from conformance.core.protocol.tensors import to_base64
from conformance.core.report.html.results import report_page
from conformance.core.results.model import Incident, Observation, ObservedTensor
from conformance.numerics.audit.views.page import audit_page
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.html.comparison import comparison_page
from tests.core.report.model_samples import audit_of, models_compared
from tests.core.report.samples import (
    AWKWARD,
    CRASH,
    LATE_DIFFERENCE,
    RUNTIME,
    WRONG_VALUE,
    awkward,
    every_party,
    everything,
    report,
    result,
)

pytestmark = pytest.mark.browser

CONTRASTS = """() => [...document.querySelectorAll("body *")]
    .filter(each => each.checkVisibility() && [...each.childNodes].some(n => n.data?.trim()))
    .map(each => {
        let behind = each;
        const fill = () => getComputedStyle(behind).backgroundColor;
        while (fill() === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
        return [getComputedStyle(each).color, fill()];
    })"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page offline. Any error in it, or request from it, fails the test."""
    contexts, complaints = [], []
    file = tmp_path / "page.html"

    def visit(html, filters="", **options):
        file.write_bytes(html.encode())
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda r: r.is_navigation_request() or complaints.append(r.url))
        page.goto(f"{file.as_uri()}#{filters}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not complaints


def ids(page):
    return page.locator("#listing .entry > summary > code").all_inner_texts()


def open_all(page):
    while page.locator("details:not([open])").count():
        page.evaluate(
            """() => Promise.all([...document.querySelectorAll("details:not([open])")].map(
                each => new Promise(done => { each.ontoggle = done; each.open = true; })))"""
        )


def test_the_overview_needs_no_script(visit):
    page = visit(report_page(everything()), java_script_enabled=False)
    text = page.locator("body").text_content()
    for part in ("Incomplete run", "binding 1.2", "not declared", "status 3", "need a cast"):
        assert part in text
    assert page.locator("#matrix td").nth(1).inner_text().split() == ["1/2"]


@pytest.mark.parametrize(
    ("label", "value", "found"),
    [
        ("Status", "Failures", ["smoke/wrong", "order/crashes"]),
        ("Status", "Known failures, unstable", ["order/lucky"]),
        ("Status", "Warnings", ["order/mended"]),
        ("Outcome", "crash", ["order/crashes", "messages/vague", "order/known"]),
        ("Level", "advisory", ["messages/vague"]),
        ("Backend", "other", ["smoke/wrong"]),
        ("Area", "types", ["types/absent"]),
    ],
)
def test_a_filter_chooses_results(visit, label, value, found):
    page = visit(report_page(everything()))
    page.get_by_role("combobox", name=label).select_option(label=value)
    assert ids(page) == found


def test_text_is_searched_and_the_address_keeps_the_filters(visit):
    page = visit(report_page(everything()))
    page.get_by_label("Text").fill("NATIVE warning")
    page.reload()
    assert ids(page) == ["smoke/wrong"]
    assert page.get_by_role("status").inner_text() == "1 of 9 results"
    page.get_by_role("button", name="Clear").click()
    assert len(ids(page)) == 9


def test_a_case_shows_its_steps_and_marks_only_what_differs(visit):
    page = visit(report_page(everything()), "outcome=fail", permissions=["clipboard-read"])
    assert page.locator(".steps li").count() == 5
    assert page.locator(".deciding").inner_text() == "read: {output: 0}\nwrong value here"
    # 1.0001 is within the tolerance.
    assert page.locator("dd > code mark").all_inner_texts() == ["9.0", "7.0"]
    assert "a native warning" in page.locator("#listing").inner_text()
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("button", name=re.compile("Copied|Selected")).wait_for()
    assert page.evaluate("getSelection().toString()").strip().endswith("--case smoke/wrong")


def test_the_keyboard_reaches_a_case_through_the_matrix(visit):
    page = visit(report_page(everything()))
    page.get_by_role("region", name="Results by area").focus()
    for key in ("Tab", *["ArrowRight"] * 4, "Enter"):
        page.keyboard.press(key)
    assert ids(page) == ["types/absent"]
    page.go_back()
    page.wait_for_function("() => document.querySelectorAll('#listing .entry').length === 9")
    page.locator("#clear").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "read: {output: 0}" in page.locator(".steps").inner_text()


def test_the_totals_of_many_areas_are_in_view_at_1280_pixels(visit):
    results = [result(f"area{n}/a") for n in range(40)] + every_party(fails_run=True).results
    page = visit(report_page(report(results)), viewport={"width": 1280, "height": 720})
    figures = page.locator("#totals td, #matrix tbody td:first-of-type")
    assert figures.first.inner_text() == figures.last.inner_text().split()[0] == "41/43"
    for box in (each.bounding_box() for each in figures.all()):
        assert box["x"] + box["width"] <= 1280


def test_each_party_has_its_own_section_and_says_what_it_means(visit):
    page = visit(report_page(every_party()))
    assert "for 1 result; 1 likely cause in the runtime" in page.locator(".notice").inner_text()
    page.locator("#totals a[href$='section=runtime']").click()
    assert ids(page) == ["smoke/aborts"]
    assert "TFLite itself goes wrong" in page.locator("#listing section > p").inner_text()
    page.get_by_role("button", name="Clear").click()
    open_all(page)
    text = page.locator("#listing").inner_text()
    for part in ("Supported types", "avoid this, but does not check: Javadoc", "by value"):
        assert part in text
    assert {"Route", "Level", "Figure", "Status"} < set(page.locator("#terms dt").all_inner_texts())


def test_a_case_named_in_an_incident_is_no_clean_pass(visit):
    incident = Incident(backend="mine", message="it crashed", case="a/b@array", ran_before=[])
    page = visit(report_page(report([result("a/b"), result("a/c")], incidents=[incident])))
    page.locator("#incidents > summary").click()
    page.locator("#incidents .entry > summary").click()
    page.get_by_role("link", name="a/b@array").click()
    assert page.locator("#listing h2").inner_text() == "Passed only when run alone 1 result"
    assert page.locator("#listing .entry .good").count() == 0
    assert "it crashed" in page.locator("#listing .entry").inner_text()


def test_id_at_route_finds_that_result_alone(visit):
    results = [result("a/b"), result("a/b", route="bytes"), result("data/b", route="bytes")]
    page = visit(report_page(report(results)))
    page.get_by_label("Text").fill("a/b@bytes")
    assert ids(page) == ["a/b"]
    page.get_by_label("Text").fill("b@byt")
    assert ids(page) == ["a/b", "data/b"]


def test_back_undoes_one_choice_or_one_search(visit):
    page = visit(report_page(everything()))
    page.get_by_role("combobox", name="Outcome").select_option("crash")
    page.get_by_role("combobox", name="Area").select_option("order")
    page.get_by_label("Text").press_sequentially("known")
    for count in (2, 3, 9):
        page.go_back()
        page.get_by_role("status").get_by_text(re.compile(f"^{count} ")).wait_for()


def test_an_open_case_is_in_the_address_and_has_a_link(visit):
    page = visit(report_page(report([result(f"a/{n}") for n in range(120)])))
    page.get_by_role("button", name="Show more").click()
    page.locator(".entry > summary").nth(70).click()
    page.reload()
    assert page.locator(".entry[open] > summary > code").all_inner_texts() == ["a/70"]
    assert 0 <= page.locator(".entry[open]").bounding_box()["y"] < 720
    page.get_by_role("link", name="Link to this case").click()
    page.reload()
    assert ids(page) == ["a/70"]
    assert page.locator(".steps").is_visible()


def faulty():
    """Two causes, among enough results that the groups start closed."""
    results = [result(f"a/{n}", **(LATE_DIFFERENCE if n < 20 else CRASH)) for n in range(40)]
    return report_page(report([*results, result("b/passes")]))


def test_the_cases_that_clicks_on_groups_open_survive_reload_and_back(visit):
    def wait_for(*names):
        expect(page.locator(".entry[open] > summary > code")).to_have_text(list(names))

    from playwright.sync_api import expect

    page = visit(faulty())
    for number in (0, 1):
        page.locator(".group > summary").nth(number).click()
    wait_for("a/0", "a/20")
    page.reload()
    wait_for("a/0", "a/20")
    page.locator("#totals a[href$='section=passed']").click()
    wait_for("b/passes")
    page.go_back()
    wait_for("a/0", "a/20")
    page.locator(".group > summary").first.click()
    page.reload()
    wait_for("a/20")


def test_the_number_of_causes_is_on_a_phones_first_screen_and_heads_the_list(visit):
    page = visit(faulty(), viewport={"width": 390, "height": 664})
    box = page.locator(".notice", has_text="2 likely causes in the binding").bounding_box()
    assert (box["x"] + box["width"] <= 390, box["y"] + box["height"] <= 664) == (True, True)
    heading = page.locator("#listing h2").first.inner_text()
    assert heading == "Failures 2 likely causes, for 40 results"


def test_a_cell_has_one_figure(visit):
    results = [result("a/passes"), result("a/aborts", **RUNTIME), result("b/aborts", **RUNTIME)]
    cells = visit(report_page(report(results))).locator("#matrix td").all_inner_texts()
    assert [cell.strip() for cell in cells] == ["1/1", "1/1", "-"]


def test_expected_and_observed_show_a_difference_past_the_first_values(visit):
    page = visit(report_page(report([result("a/b", **LATE_DIFFERENCE)])))
    assert page.locator("dd > code").all_inner_texts()[:2] == ["1.0 at [7, 0]", "0.0 at [7, 0]"]


def test_each_tone_has_a_sign_of_its_own(visit):
    signs = visit(report_page(everything())).eval_on_selector_all(
        "#matrix .signed",
        """all => all.map(each =>
            [each.closest("td").className, getComputedStyle(each, "::before").content])""",
    )
    assert len(dict(signs)) == len(set(dict(signs).values())) == 4


def luminance(colour):
    channels = np.array(re.findall(r"\d+", colour)[:3], float) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_the_contrast_of_wcag_aa(visit, scheme):
    page = visit(report_page(everything()), color_scheme=scheme)
    open_all(page)
    pairs = set(map(tuple, page.evaluate(CONTRASTS)))
    assert len(pairs) > 5
    for colours in pairs:
        text, behind = map(luminance, colours)
        assert (text > behind) == (scheme == "dark")
        assert (max(text, behind) + 0.05) / (min(text, behind) + 0.05) >= 4.5, colours


@pytest.mark.parametrize(
    ("make", "terms"),
    [
        (lambda text: report_page(awkward(text)), {"Nothing new", "Control", "Likely cause"}),
        (lambda text: drift_page(), {"Set aside", "Unchecked", "ULP"}),
        (lambda text: comparison_page(models_compared(text), None, None), {"Noise", "Unchecked"}),
        (lambda text: audit_page(audit_of(text)), {"Bound", "Finding", "Unchecked"}),
    ],
)
def test_every_page_explains_its_terms_keeps_text_as_text_and_fits_a_phone(visit, make, terms):
    page = visit(make(AWKWARD + "w" * 300), viewport={"width": 360, "height": 740})
    open_all(page)
    assert terms < set(page.locator("#terms dt").all_inner_texts())
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_text_stays_text(visit):
    page = visit(report_page(awkward()))
    open_all(page)
    assert page.locator("img").count() == 0
    assert page.title() == "Does not conform: TFLite conformance"
    assert page.locator(".command pre").first.text_content() == printable(AWKWARD)
    assert page.locator(".notice").first.text_content() == f"Problem {printable(AWKWARD)}"
    page.locator("#matrix a").nth(2).click()
    assert ids(page) == ["b/b"]


def test_5000_results_make_few_elements_and_all_can_be_reached(visit):
    results = [result(f"area{n % 20}/{n}", **(WRONG_VALUE if n < 60 else {})) for n in range(5000)]
    page = visit(report_page(report(results)))
    assert page.locator("#listing *").count() < 50
    page.locator(".group > summary").first.click()
    page.get_by_role("button", name="Show more (10 left)").click()
    assert len(set(ids(page))) == 60
    page.get_by_label("Text").fill("/4999")
    assert ids(page) == ["area19/4999"]


def observing(case_id, values, dtype, quantized=False, **keys):
    data = to_base64(np.array(values, dtype).tobytes())
    tensor = ObservedTensor(
        name="", dtype=dtype, shape=[2], quantized=quantized, sha256=data, data=data
    )
    return result(case_id, observations=[Observation(step=5, tensors=[tensor])], **keys)


def drift_page():
    def side(ulps, steps, version, **broken):
        results = [
            observing("drift/far", [1, 1 + 1000 * ulps * 2**-23], "float32"),
            observing("drift/near", [1, 1 + 10 * ulps * 2**-23], "float32"),
            observing("drift/int8", [0, steps], "int8", quantized=True),
            result("order/breaks", **broken),
        ]
        return report(results, backend={"binding_version": version})

    old, new = side(0, 0, "1"), side(1, 2, "2", **CRASH)
    return comparison_page(compare_reports(old, new), old, new)


def test_a_comparison_plots_drift_on_a_logarithmic_scale(visit):
    page = visit(drift_page())
    floats, quantized = page.locator(".drift").all()
    assert floats.locator(".name + svg + span").all_inner_texts() == ["1,000", "10"]
    assert quantized.locator(".name + svg + span").all_inner_texts() == ["2"]
    ticks = {each.text_content(): each.get_attribute("x") for each in floats.locator("text").all()}
    bars = [each.get_attribute("width") for each in floats.locator("rect").all()]
    assert bars == [ticks["1,000"], ticks["10"]]
    floats.get_by_role("link", name="drift/near").click()
    assert ids(page) == ["drift/near"]
    assert page.locator(".elements mark").inner_text() == "1.0000012"


def test_the_plot_leads_with_regressions_and_leaves_out_fixes(visit):
    def side(broken, value, **others):
        results = [observing(f"moved/{n}", [1, value], "float32") for n in range(20)]
        results += [
            observing(f"a/{name}", [1, wrong], "float32", **WRONG_VALUE)
            if name == broken
            else observing(f"a/{name}", [1, 1], "float32")
            for name, wrong in (("mended", 1e9), ("broken", 1.001))
        ]
        return report([*results, result("a/crashes", **others)])

    old, new = side("mended", 1), side("broken", 2, **CRASH)
    page = visit(comparison_page(compare_reports(old, new), old, new))
    names = page.locator(".drift .name").all_inner_texts()
    assert names[:2] == ["regression a/broken", "moved moved/0"]
    assert "a/mended" not in page.locator(".drift").inner_text()
    assert "Fixed: a/mended" in page.locator("#listing").inner_text()
    page.get_by_role("link", name="1 regression").click()
    assert "a/crashes" in ids(page)


def test_a_regression_shows_both_sides(visit):
    page = visit(drift_page(), "section=regression")
    assert "Something got worse" in page.locator(".verdict").inner_text()
    assert page.locator("#listing h3").all_inner_texts() == ["Old: mine pass", "New: mine crash"]
