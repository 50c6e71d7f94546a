"""The game itself. It does no input or output, and knows no variant by name."""
