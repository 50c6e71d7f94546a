"""Writes the files that follow from the code: man pages, completions and the rule reference."""
