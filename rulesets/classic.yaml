# Six-card Golf with cancelling pairs, an optional flip after a discard, and a last turn.
description: Six cards. Kings are 0, twos -2, and a pair in a column cancels.
extends: 6card
values:
  K: 0
patterns:
  pair: {shape: column, score: 0}
