name: Secrets
extends: 4card
deck: {cards: {-1: 3, 0: 3, 2: 4, 5: 4, 9: 4}}
values: none
players: {max: 3}
setup: {flip: 1, peek: 1, peek_where: any, first: highest-showing}
turn: {flip_after_discard: unless-last, flip_instead: yes}
end: {knock: after-turn, knock_max_hidden: 2, reveal: before-last-turn, turn_limit: 6}
closer: {if_lowest: {set: 0}, if_not_lowest: {multiply: 2, add: 5}, tie: lowest}
hole: {resets: {20: 0}, lowest: -2, tied: 3}
game: {holes: none, limit: 40, resets: {30: 15}}
