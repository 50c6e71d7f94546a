# Three rows of three. One card may serve in several lines.
description: Nine cards. Three of a rank in a row, column or diagonal cancel.
extends: 6card
players:
  max: 6
deck:
  players_per_pack: 3
layout:
  rows: 3
patterns:
  line: {shape: [row, column, diagonal], score: 0, share: true}
