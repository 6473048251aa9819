"""Models whose interface is drawn, and the calls that are made on them."""
