"""Write every file of this folder afresh. The same code always gives the same bytes."""

from pathlib import Path

from . import (
    arithmetic,
    element_types,
    loading,
    operator_faults,
    probes,
    quantized,
    state,
    strings,
    wiring,
)

TOPICS = (
    arithmetic,
    element_types,
    loading,
    operator_faults,
    probes,
    quantized,
    state,
    strings,
    wiring,
)


def build_files() -> dict[str, bytes]:
    return {f"{name}.bin": model for topic in TOPICS for name, model in topic.models().items()}


def main() -> None:
    for name, content in build_files().items():
        Path(__file__).with_name(name).write_bytes(content)


if __name__ == "__main__":
    main()
