# Only a knock closes the hole, and it is a bet on being lowest.
description: Six cards. Knock to close, for -10 if you are lowest and +10 if not.
extends: 6card
end:
  all_face_up: false
  knock: instead-of-turn
closer:
  if_lowest: {add: -10}
  if_not_lowest: {add: 10}
