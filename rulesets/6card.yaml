# Six cards, two turned up to start. Nothing cancels, so only low cards help.
description: Six cards. Twos are -2, kings 10, and nothing cancels.
deck:
  players_per_pack: 4
values:
  2: -2
