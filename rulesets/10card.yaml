# The classic game with five columns and two packs.
description: Ten cards, two packs with jokers. A pair in a column cancels.
extends: 8card
layout:
  columns: 5
