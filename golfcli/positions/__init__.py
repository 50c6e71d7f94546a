"""Positions that come from outside. A typed one becomes a `turn` message, and that a game."""
