# Six cards face down. Any discard fires its power, and equal values are snapped without limit.
extends: cambio
layout: {columns: 3}
setup: {peek: 3}
turn: {powers_from: any-discard}
snap: {cards: own, match: value, once: false, penalty: 2}
powers:
  switch: {cards: [J], do: [trade-any]}
  king: {cards: [black K], do: [look-any, look-any]}
