extends: classic
game: {holes: none, limit: 40, at_limit: out}
