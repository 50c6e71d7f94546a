# Pairs leave the table, there is no last turn, and the stock can run out.
deck: {cards: {-3: 4, 0: 6, 2: 8, 5: 8, 9: 8, 15: 6, 25: 4}, empty: end}
players: {max: 3}
layout: {rows: 2, columns: 5}
end: {last_turn: false}
patterns:
  pair: {shape: column, remove: true}
