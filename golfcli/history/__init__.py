"""What the saved games and sheets come to: a list, a person's progress, a league."""
