# A game of memory and nerve. Discard a drawn 7 to queen, or black king, to use its power.
description: Four hidden cards, with powers to look and trade, and snapping.
also_called: [pablo]
deck:
  jokers: 2
  players_per_pack: 6
layout:
  columns: 2
setup:
  flip: 0
  peek: 2
turn:
  flip_after_discard: never
  place: face-down
values:
  JK: 0
  red K: -1
powers:
  peek: {cards: [7, 8], do: [look-own]}
  spy: {cards: [9, 10], do: [look-other]}
  switch: {cards: [J, Q], do: [trade]}
  king: {cards: [black K], do: [look-own, look-other, trade]}
snap:
  cards: any
  order: fastest
end:
  all_face_up: false
  knock: instead-of-turn
  lock_closer: true
closer:
  tie: not-lowest
  if_not_lowest: {add: 10}
