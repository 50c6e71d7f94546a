# A game of memory: the cards stay face down until somebody knocks.
description: Four cards, face down. Peek at two, and knock to close.
extends: 6card
players:
  max: 16
deck:
  players_per_pack: 8
layout:
  columns: 2
setup:
  flip: 0
  peek: 2
turn:
  flip_after_discard: never
  place: face-down
end:
  all_face_up: false
  knock: instead-of-turn
