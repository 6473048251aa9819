"""One self-contained page for a comparison."""
