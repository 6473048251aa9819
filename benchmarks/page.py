"""Time the HTML page in headless Chromium: `python -m benchmarks.page REPORT.json`.

The report's results are sampled or repeated to make pages of 500 and of 5,000. Each figure runs to
the end of layout, and is the best of several rounds. It needs the `browser` dependency group.
"""

import argparse
import importlib
import shutil
import tempfile
from pathlib import Path
from typing import Any

from conformance.core.report.html.results import report_page
from conformance.core.report.storage import read_report
from conformance.core.results.model import Report

SIZES = (500, 5000)
ROUNDS = 7

LOAD = "() => { document.body.offsetHeight; return performance.now(); }"
SEARCH = """text => {
    const start = performance.now(), input = document.querySelector("[name=text]");
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - start;
}"""


def resized(report: Report, size: int) -> Report:
    results = [report.results[n * len(report.results) // size] for n in range(size)]
    return report.model_copy(update={"results": results})


def measure(browser: Any, file: Path) -> tuple[float, float]:
    """The first search is the slowest, as it builds the index."""
    page = browser.new_page()
    page.goto(file.as_uri())
    times = page.evaluate(LOAD), page.evaluate(SEARCH, "resize")
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    report = read_report(parser.parse_args().report)
    sync_api = importlib.import_module("playwright.sync_api")
    with tempfile.TemporaryDirectory() as folder, sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        files = [Path(folder, f"{size}.html") for size in SIZES]
        for size, file in zip(SIZES, files, strict=True):
            file.write_bytes(report_page(resized(report, size)).encode())
        rounds = [[measure(browser, file) for file in files] for _ in range(ROUNDS)]
        for size, file, times in zip(SIZES, files, zip(*rounds, strict=True), strict=True):
            load, search = map(min, zip(*times, strict=True))
            megabytes = file.stat().st_size / 1e6
            print(
                f"{size:5} results: {megabytes:.1f} MB, load {load:.0f} ms, search {search:.0f} ms"
            )


if __name__ == "__main__":
    main()
