"""What differs between two sides, for a comparison of cases or of models."""
