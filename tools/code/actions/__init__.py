"""The five actions. Each turns the hits of a name into decisions, and edits nothing."""
