extends: cambio
values: {K: 13}
snap: {again: true}
powers:
  shuffle: {cards: [6], do: [exchange]}
closer: {at_most: 10}
game: {teams: 2, team_score: best, holes: 2, tie: countback}
