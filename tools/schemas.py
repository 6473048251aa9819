"""The published JSON Schemas. `python -m tools.schemas docs/schemas` writes them."""

import json
import sys
from pathlib import Path

from pydantic import TypeAdapter

from conformance.core.files import replace_file
from conformance.core.known.format import KnownFile
from conformance.core.protocol.replies import Reply
from conformance.core.protocol.requests import Request
from conformance.core.results.model import Report
from conformance.core.spec.schema import spec_schema

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def schema_files() -> dict[str, str]:
    schemas = {
        "spec": spec_schema(),
        "known-failures": KnownFile.model_json_schema(),
        "report": Report.model_json_schema(),
        "protocol-request": TypeAdapter(Request).json_schema(),
        "protocol-reply": Reply.model_json_schema(),
    }
    return {
        f"{name}.json": json.dumps(_DIALECT | schema, indent=1) + "\n"
        for name, schema in schemas.items()
    }


if __name__ == "__main__":
    for name, text in schema_files().items():
        replace_file(Path(sys.argv[1], name), text)
