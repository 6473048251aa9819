"""One self-contained page for a report, and the parts that other pages are made of."""
