"""Measuring the patterns against each other."""
