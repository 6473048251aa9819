"""Options that a meaning need not consult. Any other that it passes over leaves it uncovered."""

from collections.abc import Collection

from conformance.core.models.graph import Operator

_RESTATE_THE_TENSORS = {
    *("output_type", "out_type", "idx_out_type", "in_data_type", "out_data_type"),
    *("key_dtype", "value_dtype", "quantized_bias_type"),
    *("values_count", "num", "num_splits", "depth_multiplier", "new_shape"),
}
# The bounds hold for each kernel that these choose.
_CHOOSE_A_KERNEL = {"asymmetric_quantize_inputs", "pot_scale_int16", "validate_indices"}
_CHOOSE_A_KERNEL |= {"indices_are_sorted", "unique_indices"}
# A composite means what its decomposition does, whatever it is called.
_DESCRIBE_A_COMPOSITE = {"name", "version", "composite_attributes", "composite_attributes_format"}
_ASKED_ONLY_IF_TAKEN = {"then_subgraph_index", "else_subgraph_index", "body_subgraph_index"}
_HARMLESS = _RESTATE_THE_TENSORS | _CHOOSE_A_KERNEL | _DESCRIBE_A_COMPOSITE | _ASKED_ONLY_IF_TAKEN


def ignored_option(operator: Operator, consulted: Collection[str]) -> str | None:
    """A field that is set and may change the result, though the meaning did not ask for it."""
    if (options := operator.own_options) is None:
        return None
    passed_over = options.fields.keys() - _HARMLESS - set(consulted)
    return min(filter(options.sets, passed_over), default=None)
