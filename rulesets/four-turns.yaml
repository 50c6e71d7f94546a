# Every turn leaves one more card face up for good, so a hole lasts four turns each.
description: Four cards, four turns. Face-up cards are locked, and any pair cancels.
layout:
  columns: 2
setup:
  flip: 0
  peek: 2
turn:
  flip_after_discard: always
  lock_face_up: true
values:
  K: 0
patterns:
  pair: {shape: any, size: 2, score: 0}
