"""The games and sheets that golf keeps, and which of them any other file holds."""
