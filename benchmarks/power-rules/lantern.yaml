# Six cards face down, where a column cancels. Own cards can be snapped, and a right knock pays.
extends: 6card
setup: {flip: 0, peek: 3}
turn: {place: face-down, flip_after_discard: never}
powers:
  lamp: {cards: [6, 7], do: [look-own, look-own]}
  raid: {cards: [J], do: [look-any, trade]}
  retry: {cards: [9], do: [draw]}
snap: {cards: own}
end: {all_face_up: false, knock: after-turn, knock_from_turn: 2}
closer:
  if_lowest: {add: -5}
  if_not_lowest: {add: 8}
