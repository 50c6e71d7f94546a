"""A game with people in it: the session, its commands, and what each kind of front shows."""
