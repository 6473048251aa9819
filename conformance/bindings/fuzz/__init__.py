"""Hypothesis strategies and numpy oracles that yield ordinary cases."""
