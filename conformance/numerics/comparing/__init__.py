"""One model on two backends."""
