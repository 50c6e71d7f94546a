# A square of four of one rank pays once, however the lines cross it.
description: Nine cards. Lines cancel, and a block of four scores -25.
extends: 9card
patterns:
  block: {shape: block, score: -25}
