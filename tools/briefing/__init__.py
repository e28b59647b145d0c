"""What code looks up and lays out for the model, so that the model need not search."""
