"""Play, score and simulate any version of the card game Golf."""

__version__ = "1.0.0"
