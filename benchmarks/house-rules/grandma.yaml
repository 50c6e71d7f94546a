# An everyday house rule: other values, and jokers.
extends: 9card
deck: {jokers: 2}
values: {K: 0, JK: -5}
