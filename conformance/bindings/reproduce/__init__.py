"""A folder for a bug report: one case in plain words, its models, and a program that shows it."""
