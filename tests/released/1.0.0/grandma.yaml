# Every kind of pattern.
extends: 9card
deck: {jokers: 2, empty: end}
values: {K: 0, red K: -3, QS: 20, joker: -5}
wild: [JS]
setup: {flip: 3, flip_where: apart, first: matches-discard}
turn: {lock_face_up: true, flip_after_discard: always}
end: {last_turn: no}
patterns:
  corners: {shape: cells, cells: [[1, 3, 7, 9]], match: suit, bonus: -20}
  ladder: {shape: row, match: run, score: minus-value}
  twins: {shape: adjacent, only: [A, 3, 4], remove: true}
  spite: {shape: any, size: 2, match: value, except: [K], opponents: 1}
game: {deals_each: 1}
