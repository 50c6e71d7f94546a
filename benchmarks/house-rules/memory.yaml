# Six cards face down, with wild sevens and a knock that ends the hole at once.
extends: classic
setup: {flip: 0, peek: 3, peek_where: any}
turn: {place: face-down, flip_after_discard: never}
end: {all_face_up: false, knock: instead-of-turn, last_turn: false}
wild: 7
closer:
  if_not_lowest: {add: 12}
