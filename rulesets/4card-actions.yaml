# In the style of Rat-a-Tat Cat. An action card left in a layout is replaced at the end.
description: Four hidden numbers in a row, and Peek, Swap and Draw2 cards.
also_called: [rat-a-tat-cat]
players:
  max: 6
deck:
  cards: {0: 4, 1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 9, Peek: 3, Swap: 3, Draw2: 3}
layout:
  rows: 1
  columns: 4
setup:
  flip: 0
  peek: 2
  peek_where: [1, 4]
  discard_except: [Peek, Swap, Draw2]
turn:
  flip_after_discard: never
  place: face-down
  take_except: [Peek, Swap, Draw2]
powers:
  peek: {cards: [Peek], do: [look-own]}
  switch: {cards: [Swap], do: [trade]}
  again: {cards: [Draw2], do: [draw, draw]}
end:
  all_face_up: false
  knock: after-turn
  redraw: [Peek, Swap, Draw2]
game:
  deals_each: 1
