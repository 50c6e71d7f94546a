# Face-up cards stay, red kings pay, and the closer's win or loss is worth a lot.
extends: 9card
values: {red K: -6, black K: 15}
turn: {lock_face_up: true, flip_after_discard: always}
closer:
  if_lowest: {add: -15}
  if_not_lowest: {add: 15}
