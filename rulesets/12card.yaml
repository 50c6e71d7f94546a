# In the style of Skyjo. Closing without the lowest score doubles it.
description: Twelve number cards. Equal columns are removed; play to 100.
also_called: [skyjo]
deck:
  cards: {-2: 5, -1: 10, 0: 15, 1: 10, 2: 10, 3: 10, 4: 10, 5: 10, 6: 10, 7: 10, 8: 10, 9: 10,
          10: 10, 11: 10, 12: 10}
layout:
  rows: 3
  columns: 4
setup:
  first: last-closer
turn:
  flip_after_discard: always
patterns:
  column: {shape: column, remove: true}
closer:
  tie: not-lowest
  if_not_lowest: {multiply: 2}
game:
  holes: none
  limit: 100
