# The classic game with a fourth column and two packs.
description: Eight cards, two packs with jokers. A pair in a column cancels.
extends: classic
deck:
  packs: 2
  jokers: 2
layout:
  columns: 4
