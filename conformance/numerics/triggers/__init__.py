"""Whether a model meets the trigger of a catalogued fault."""
