# One long row with no opening flips, where runs of three and equal neighbours pay.
extends: classic
layout: {rows: 1, columns: 7}
setup: {flip: 0}
patterns:
  pair: {shape: adjacent, score: minus-value}
  ladder: {shape: row, size: 3, match: run, bonus: -8}
