"""Write this folder's models, and the capacity spec. The same code always gives the same bytes."""

from pathlib import Path

from . import (
    arithmetic,
    capacity,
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
    capacity,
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
    capacity.SPEC.write_text(capacity.spec(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
