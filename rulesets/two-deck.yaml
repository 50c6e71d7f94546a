# Two packs with jokers. A card is turned up only by swapping it out, until the hole is closed.
description: Six cards, two packs. Columns cancel, and a block gives the others 10.
players:
  max: 6
deck:
  packs: 2
  jokers: 2
values:
  K: 0
setup:
  first: matches-discard
turn:
  flip_after_discard: never
end:
  reveal: before-last-turn
patterns:
  pair: {shape: column, score: 0}
  block: {shape: block, opponents: 10}
game:
  deals_each: 2
