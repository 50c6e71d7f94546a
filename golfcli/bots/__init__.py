"""The computer players. Each gets a view and returns a move."""
