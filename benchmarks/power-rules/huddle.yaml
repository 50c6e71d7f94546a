# Five numbers in a row, shed several at a time, with a knock after the turn that doubles if wrong.
deck: {cards: {0: 4, 1: 6, 2: 6, 4: 6, 6: 6, 8: 6, 12: 6, Spy: 4, Thief: 4}}
players: {max: 4}
layout: {rows: 1, columns: 5}
setup: {flip: 0, peek: 2, peek_where: any}
turn: {place: face-down, flip_after_discard: never, swap_many: discard}
values: {Spy: 10, Thief: 15}
powers:
  spy: {cards: [Spy], do: [look-own, look-other]}
  thief: {cards: [Thief], do: [look-other, trade]}
end: {all_face_up: false, knock: after-turn, knock_from_turn: 3}
closer:
  if_not_lowest: {multiply: 2}
