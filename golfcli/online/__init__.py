"""A table that guests join: the server, the terminal client and the page."""
