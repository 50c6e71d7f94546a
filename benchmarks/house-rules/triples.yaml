# Any three of a kind pay, all cards show before the last turn, and a wrong close trebles.
extends: 8card
end: {reveal: before-last-turn, knock: after-turn, knock_max_hidden: 2}
patterns:
  pair: none
  triple: {shape: any, size: 3, score: -10}
closer:
  if_not_lowest: {multiply: 3}
