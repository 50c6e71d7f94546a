# A pair hurts the others, and exactly 21 is free.
extends: 6card
turn: {flip_instead: true, flip_after_discard: never}
patterns:
  pair: {shape: adjacent, opponents: 6}
hole: {resets: {21: 0}, lowest: -5}
