"""A seat in a terminal or a pipe. The host's own keyboard is such a client too."""
