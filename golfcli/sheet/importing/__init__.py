"""Reading a person's own table: its cells, then its tables, their games, players and scores.

The file's own evidence decides. Where it does not, a `DoubtError` says what would.
"""
