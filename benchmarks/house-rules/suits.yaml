# Suits matter more than ranks, a tie costs, and the hole ends with the stock.
extends: classic
deck: {empty: end, jokers: 1}
players: {max: 4}
turn: {flip_after_discard: unless-last}
patterns:
  pair: {match: suit}
  hearts: {shape: row, match: suit, only: [red K, red Q, red J], opponents: 15}
hole: {tied: 5}
