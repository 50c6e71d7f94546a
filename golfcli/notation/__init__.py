"""Cards, moves and layouts as text, in both directions."""
