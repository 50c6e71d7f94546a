"""What a shelf of saved games and sheets comes to: a list, a person's progress, a league."""
