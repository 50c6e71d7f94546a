# Runs cancel, flushes pay, and the queen of spades hurts.
extends: 6card
values: {QS: 30}
patterns:
  run: {shape: row, match: run, score: 0}
  flush: {shape: column, match: suit, bonus: -4}
