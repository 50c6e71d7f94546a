# Wild jokers, and a bonus for the four corners.
extends: 9card
deck: {jokers: 2}
values: {K: 0, JK: -5}
wild: JK
patterns:
  corners: {shape: cells, cells: [[1, 3, 7, 9]], bonus: -20}
