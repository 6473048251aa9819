"""A case and a backend to a result: planning, lowering, execution and judging."""
