# Six cards face up, where pairs cancel, and picture cards trade or draw again.
extends: classic
powers:
  steal: {cards: [Q], do: [trade]}
  glance: {cards: [J], do: [look-any]}
  again: {cards: [10], do: [draw]}
