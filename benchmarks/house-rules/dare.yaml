# Face-down play, with a knock after the turn that is costly when wrong.
extends: 4card
values: {K: 0}
setup: {peek_where: any}
end: {knock: after-turn}
closer:
  if_lowest: {set: 0}
  if_not_lowest: {multiply: 2, add: 5}
