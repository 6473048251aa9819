"""What an upgrade changes: comparing two runs of the suite, and bisecting releases."""
