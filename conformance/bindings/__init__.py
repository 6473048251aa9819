"""Judging calls: what only the maintainer of a binding needs."""
