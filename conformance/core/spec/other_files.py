"""What a file is, where it was given as YAML by mistake."""

import re

_SAMPLE = "give it to `audit`, `record` or `compare` with --input"
_KINDS = (
    (rb"...\x00TFL3", "a TFLite model", "give it to `audit`, or to `compare` with --model"),
    (rb"\x93NUMPY", "a numpy array", _SAMPLE),
    (rb"PK\x03\x04.{0,300}\.npy", "an archive of numpy arrays", _SAMPLE),
    (rb"\x89PNG\r\n|\xff\xd8\xff", "a picture", _SAMPLE),
    (rb"RIFF....WAVE", "a sound", _SAMPLE),
)


def other_kind(content: bytes) -> str | None:
    for signature, kind, advice in _KINDS:
        if re.match(signature, content, re.DOTALL):
            return f"is {kind}, not a spec or other YAML; {advice}"
    return None
