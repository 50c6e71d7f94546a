# In the style of Play Nine. The -5 is the hole in one: a pair of them keeps its value.
description: Eight number cards. Columns cancel, and equal columns pay a bonus.
also_called: [play-nine]
players:
  max: 6
deck:
  cards: {-5: 4, 0: 8, 1: 8, 2: 8, 3: 8, 4: 8, 5: 8, 6: 8, 7: 8, 8: 8, 9: 8, 10: 8, 11: 8, 12: 8}
layout:
  columns: 4
turn:
  flip_after_discard: unless-last
patterns:
  pair: {shape: column, except: [-5], score: 0}
  four: {shape: columns, size: 2, except: [-5], score: -10}
  six: {shape: columns, size: 3, score: -15}
  eight: {shape: columns, size: 4, score: -20}
  holes-in-one: {shape: columns, size: 2, only: [-5], score: -30}
