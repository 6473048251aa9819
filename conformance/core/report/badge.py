"""An SVG badge of the binding's figure. The runtime's faults change neither it nor its colour."""

from conformance.core.report.tally import count_in_words, known_failures, tally, with_crashes
from conformance.core.results.model import Report

_LABEL = "TFLite conformance"
_GREEN, _AMBER, _RED, _GREY = "#1a7f37", "#9a6700", "#cf222e", "#57606a"
# Each text is stretched to its length, so the layout holds whatever fonts the reader has.
_CHARACTER, _PADDING = 6.4, 7


def badge_svg(report: Report) -> str:
    message, colour = _message(report)
    left, right = _width(_LABEL), _width(message)
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">
  <title>{_LABEL}: {message}</title>
  <clipPath id="corners"><rect width="{left + right}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#corners)">
    <rect width="{left}" height="20" fill="#444"/>
    <rect x="{left}" width="{right}" height="20" fill="{colour}"/>
  </g>
  <g fill="#fff" font-family="Verdana, DejaVu Sans, sans-serif" font-size="11">
    {_text(_LABEL, 0)}
    {_text(message, left)}
  </g>
</svg>
"""


def _message(report: Report) -> tuple[str, str]:
    counts = tally(report.results)
    figure = f"{counts.figure} passed"
    of_binding = [
        result for result in report.results if result.blame not in ("runtime", "delegate")
    ]
    if not report.complete:
        return "incomplete", _GREY
    if not report.model_copy(update={"results": of_binding}).conforms:
        return f"failing, {figure}", _RED
    if known := known_failures(report):
        listed = with_crashes(count_in_words(len(known), "known"), known)
        return f"nothing new, {figure}, {listed}", _AMBER
    return (f"nothing new, {figure}", _AMBER) if report.incidents else (figure, _GREEN)


def _width(text: str) -> int:
    return round(len(text) * _CHARACTER) + 2 * _PADDING


def _text(text: str, left: int) -> str:
    length = _width(text) - 2 * _PADDING
    return f'<text x="{left + _PADDING}" y="14" textLength="{length}">{text}</text>'
