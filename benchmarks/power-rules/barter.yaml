# Five numbers face up in a row. Any discard fires its power, and one card can replace several.
deck: {cards: {0: 4, 1: 4, 2: 4, 3: 4, 5: 6, 7: 6, 9: 6, 11: 6, Deal: 5, Glimpse: 5}}
players: {max: 5}
layout: {rows: 1, columns: 5}
setup: {flip: 1}
turn: {flip_after_discard: optional, swap_many: keep, powers_from: any-discard}
values: {Deal: 12, Glimpse: 6}
powers:
  deal: {cards: [Deal], do: [trade]}
  glimpse: {cards: [Glimpse], do: [look-any]}
closer:
  if_not_lowest: {add: 6}
