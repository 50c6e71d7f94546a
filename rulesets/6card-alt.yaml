# Neighbours of one rank cancel. A lone joker is a disaster, and a pair of them is a prize.
description: Six cards. Neighbouring pairs cancel; court cards and lone jokers cost more.
extends: 6card
deck:
  jokers: 2
values: {J: 11, Q: 12, QS: 20, JK: 15}
patterns:
  pair: {shape: adjacent, except: [JK], score: 0}
  jokers: {shape: adjacent, only: [JK], score: -5}
