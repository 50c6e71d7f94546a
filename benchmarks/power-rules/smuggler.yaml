# Three cards in a row, face down. Anybody's card can be snapped, and a failed knock doubles.
deck: {jokers: 2}
players: {max: 6}
layout: {rows: 1, columns: 3}
setup: {flip: 0, peek: 1}
turn: {place: taken-up, flip_after_discard: never}
values: {JK: -3, K: 13}
powers:
  search: {cards: [5, 6], do: [look-any]}
  switch: {cards: [Q], do: [look-own, trade]}
snap: {cards: any}
end: {all_face_up: false, knock: instead-of-turn}
closer:
  if_not_lowest: {multiply: 2}
