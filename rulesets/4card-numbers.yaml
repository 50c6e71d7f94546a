# In the style of Cabo. The lowest layout scores 0, and a total of exactly 100 falls to 50.
description: Four hidden numbers, with powers. One card can replace several.
also_called: [cabo]
players:
  max: 5
deck:
  cards: {0: 2, 1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 4, 11: 4, 12: 4, 13: 2}
layout:
  columns: 2
setup:
  flip: 0
  peek: 2
  peek_where: any
  first: last-winner
turn:
  flip_after_discard: never
  place: face-down
  swap_many: keep
powers:
  peek: {cards: [7, 8], do: [look-own]}
  spy: {cards: [9, 10], do: [look-other]}
  switch: {cards: [11, 12], do: [trade]}
patterns:
  kamikaze: {shape: layout, cards: [12, 12, 13, 13], sweep: 50}
end:
  all_face_up: false
  knock: instead-of-turn
closer:
  tie: lowest
  if_lowest: {set: 0}
  if_not_lowest: {add: 5}
hole:
  lowest: {set: 0}
game:
  holes: none
  limit: 101
  resets: {100: 50}
