"""A case as a program that needs only the binding."""
