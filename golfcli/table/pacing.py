"""How long a bot's turn is shown."""

# However many bots there are, a round of them takes about this many paces at most.
_PACES_IN_A_ROUND = 5


def seconds_for_a_turn(pace: float, bots: int) -> float:
    return pace * min(1, _PACES_IN_A_ROUND / bots)
