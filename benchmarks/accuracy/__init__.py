"""Scores a change against the commit that a project's maintainers really made."""
