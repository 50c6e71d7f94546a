# An everyday house rule for a power game: dearer kings, and a dearer wrong call.
extends: cambio
values: {K: 13}
closer: {if_not_lowest: {add: 25}}
