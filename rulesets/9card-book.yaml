# Nine-card Golf as the card books give it. Rows and diagonals do not cancel.
description: The card books' nine cards. Only three in a column cancel.
also_called: [crazy-nines]
extends: 6card-book
deck:
  packs: 2
layout:
  rows: 3
setup:
  flip: 3
