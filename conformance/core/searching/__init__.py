"""What the searches of bindings and of runtimes share."""
