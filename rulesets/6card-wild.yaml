# The two one-eyed jacks pair with any neighbour.
description: Six cards. Neighbouring pairs cancel, and the one-eyed jacks are wild.
extends: 6card
wild: [JS, JH]
patterns:
  pair: {shape: adjacent, score: 0}
