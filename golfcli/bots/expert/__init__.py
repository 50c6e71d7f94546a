"""The bot that learns any rules by playing itself.

It values the position at the end of its turn as the margin it expects for the hole: its side's
score minus the mean of the other sides'. That value is the margin that shows now, plus a small
network's correction. The architecture page has the formula and a glossary.
"""
