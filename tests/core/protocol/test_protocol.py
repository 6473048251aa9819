"""The reply decoder survives anything, and the published schemas describe what is really sent."""

import json
from contextlib import suppress

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from conformance.core.engine.judge import Judge
from conformance.core.engine.plan import Block, Exchange, Reading
from conformance.core.engine.planner import Planner
from conformance.core.engine.received import receive_tensor
from conformance.core.engine.verdict import Decided, InexpressibleError
from conformance.core.paths import SPECS
from conformance.core.protocol.replies import GarbageError, Handshake, WireTensor, decode_reply
from conformance.core.protocol.tensors import decode_buffer, encode_tensor
from conformance.core.run_options import UNCHOSEN
from conformance.core.spec import load_specs
from conformance.core.spec.verbs import VERBS
from conformance.core.vocabulary import ROUTES
from tests.support.paths import ROOT
from tools.schemas import schema_files

PUBLISHED = ROOT / "docs" / "schemas"
EVERYTHING = Handshake(protocol=1, binding="", ops=list(VERBS), routes=list(ROUTES))

numbers = st.integers(-3, 5) | st.integers() | st.floats()
texts = st.sampled_from(["", "AAAA", "AACAPw==", "float32", "string", "!", "\0", ".."]) | st.text()
anything = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
shapes = st.lists(st.integers(-2, 4) | st.integers(), max_size=3)
tensors = st.fixed_dictionaries(
    {},
    optional={
        "dtype": texts,
        "shape": shapes,
        "data": texts,
        "file": texts,
        "strings": st.lists(texts),
    },
)
replies = st.fixed_dictionaries(
    {"n": st.just(1), "status": st.sampled_from(["ok", "ok", "refused", "unsupported", "error"])},
    optional={
        "message": texts,
        "guards": texts,
        "tensor": tensors,
        "tensors": st.lists(tensors, max_size=2),
        "named": st.dictionaries(texts, tensors, max_size=2),
        "info": st.fixed_dictionaries(
            {}, optional={"scale": numbers, "zero_point": numbers, "shape": shapes}
        ),
        "position": st.integers(),
    },
)


def exchanges(items):
    for item in items:
        if isinstance(item, Block):
            yield from exchanges(item.items)
        elif isinstance(item, Exchange):
            yield item


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(scope="module")
def kinds_of_exchange(scratch):
    """One of each combination of request keys and kind of expectation in the bundled specs."""
    kinds = {}
    for case in load_specs([SPECS]):
        with suppress(InexpressibleError):
            for exchange in exchanges(Planner(EVERYTHING, "array", scratch, UNCHOSEN).plan(case)):
                options = [
                    getattr(o, "model_fields_set", ()) for o in exchange.checks[0].step.expect
                ]
                key = exchange.request["op"], *exchange.request, str([sorted(o) for o in options])
                kinds.setdefault(key, exchange)
    return list(kinds.values())


@given(st.binary() | anything.map(lambda value: json.dumps(value).encode()))
def test_noise_is_garbage(text):
    with pytest.raises(GarbageError):
        decode_reply(text, 1)


@settings(max_examples=600)
@given(reply=replies, data=st.data())
def test_any_reply_gets_a_verdict_or_is_garbage(kinds_of_exchange, scratch, reply, data):
    exchange = data.draw(st.sampled_from(kinds_of_exchange))
    judge = Judge(data.draw(st.sampled_from(["array", "bytes"])), scratch, None)
    with suppress(GarbageError, Decided):
        judge.judge(exchange, decode_reply(json.dumps(reply).encode(), 1), False)
    assert set(judge.observations) <= {exchange.checks[0].step.number}


def test_a_reply_must_echo_the_number():
    with pytest.raises(GarbageError, match="numbered 2"):
        decode_reply(b'{"n": 2, "status": "ok"}', 1)


def test_a_file_outside_the_scratch_folder_is_neither_read_nor_deleted(scratch, tmp_path):
    (mine := tmp_path / "mine").write_bytes(b"1234")
    with pytest.raises(GarbageError, match="scratch folder"):
        receive_tensor(WireTensor(file=str(mine)), Reading("uint8"), scratch, False)
    assert mine.exists()


@given(
    arrays.arrays(
        st.sampled_from(["?", "<i2", ">i8", ">f4", "<f2", "<c16"]),
        arrays.array_shapes(min_dims=0, min_side=0),
    )
)
def test_tensors_survive_the_wire(scratch, array):
    decoded = decode_buffer(encode_tensor(array.T, scratch))
    assert decoded.dtype.name == array.dtype.name
    np.testing.assert_array_equal(decoded, array.T)


@pytest.mark.parametrize("name", schema_files())
def test_the_published_schemas_have_the_present_keys(name):
    def keys(node):
        if isinstance(node, dict):
            return set(node.get("properties", ())).union(*map(keys, node.values()))
        return set().union(*map(keys, node)) if isinstance(node, list) else set()

    published = json.loads((PUBLISHED / name).read_text())
    jsonschema.Draft202012Validator.check_schema(published)
    assert keys(published) == keys(json.loads(schema_files()[name]))


def validator(name):
    return jsonschema.Draft202012Validator(json.loads((PUBLISHED / name).read_text()))


def test_requests_fit_their_schema(kinds_of_exchange):
    requests = validator("protocol-request.json")
    for exchange in kinds_of_exchange:
        requests.validate(json.loads(json.dumps({"n": 1, **exchange.request})))
    assert not requests.is_valid({"n": 1, "op": "resize", "on": "main"})


def test_a_report_fits_its_schema(cli, spec, fake):
    done = cli("run", spec(good=1, wrong=101, exits=112), "--driver", fake(), "--json=report.json")
    validator("report.json").validate(done.report)
