"""Finding a name, and telling its own occurrences from those of its namesakes."""
