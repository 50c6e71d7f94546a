# Nine cards where lines cancel, with no taking, a blind trade and snaps that leave gaps.
extends: 9card
turn: {take: false}
snap: {cards: any}
powers:
  barter: {cards: [8], do: [trade-any]}
  twice: {cards: [9], do: [draw, draw]}
