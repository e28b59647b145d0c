"""Writing new code as its neighbours are written."""
