"""The builtin operators of the runtime that have no meaning here, and why."""

_RANDOM = "its result is random"

UNCOVERED = {
    "EMBEDDING_LOOKUP_SPARSE": "TensorFlow's converter does not write it",
    "LSH_PROJECTION": "it is defined by one hash function's bits",
    "MULTINOMIAL": _RANDOM,
    "RANDOM_STANDARD_NORMAL": _RANDOM,
    "RANDOM_UNIFORM": _RANDOM,
    "REDUCE_WINDOW": "the schema has withdrawn it",
    "SKIP_GRAM": "TensorFlow's converter does not write it",
    "STABLEHLO_RNG_BIT_GENERATOR": _RANDOM,
}

RANDOM = frozenset(name for name, reason in UNCOVERED.items() if reason is _RANDOM)
