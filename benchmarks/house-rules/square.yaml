# The largest layout, where equal values clear a row or a column.
extends: 8card
layout: {rows: 4, columns: 4}
players: {max: 4}
setup: {flip: 4, flip_where: apart}
patterns:
  pair: none
  line: {shape: [row, column], match: value, remove: true}
