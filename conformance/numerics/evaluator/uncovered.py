"""The builtin operators of the runtime that have no meaning here, and why."""

_RANDOM = "its result is random"
_STABLEHLO = "this StableHLO operator has no meaning stated here yet"
_SUPPRESSION = "one rounding in an overlap can change every later box, so no bound holds"

UNCOVERED = {
    "EMBEDDING_LOOKUP_SPARSE": "TensorFlow's converter does not write it",
    "LSH_PROJECTION": "it is defined by one hash function's bits",
    "MULTINOMIAL": _RANDOM,
    "NON_MAX_SUPPRESSION_V4": _SUPPRESSION,
    "NON_MAX_SUPPRESSION_V5": _SUPPRESSION,
    "RANDOM_STANDARD_NORMAL": _RANDOM,
    "RANDOM_UNIFORM": _RANDOM,
    "REDUCE_WINDOW": "the schema has withdrawn it",
    "SKIP_GRAM": "TensorFlow's converter does not write it",
    "STABLEHLO_CASE": _STABLEHLO,
    "STABLEHLO_GATHER": _STABLEHLO,
    "STABLEHLO_REDUCE_WINDOW": _STABLEHLO,
    "STABLEHLO_RNG_BIT_GENERATOR": _RANDOM,
    "STABLEHLO_SCATTER": _STABLEHLO,
}

RANDOM = frozenset(name for name, reason in UNCOVERED.items() if reason is _RANDOM)
