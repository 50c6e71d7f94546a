"""Hints and reviews, all in one unit: expected points lost against the best move."""
