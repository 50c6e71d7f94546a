# Six-card Golf as the card books give it: no flip after a discard, and no last turn.
description: The card books' six cards. As classic, with no flip and no last turn.
also_called: [hara-kiri]
extends: classic
turn:
  flip_after_discard: never
end:
  last_turn: false
