"""What an upgrade changes: comparing two runs, recording a model, and bisecting releases."""
