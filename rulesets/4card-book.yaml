# Four-card Golf as the card books give it: twos count 2, and kings nothing.
description: The card books' four cards. As 4card, but kings are 0 and twos 2.
also_called: [turtle]
extends: 4card
values:
  2: 2
  K: 0
