"""Scoring typed layouts, each alone or together as one table."""
