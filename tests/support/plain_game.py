"""The game above the hole as its description reads, to check the engine's scorecard against."""

import json


class PlainGame:
    """Sides are numbered as their first seats are."""

    def __init__(self, rules, players, record=()):
        self.game, self.players = rules.game, players
        self.count = self.game.teams or players
        self.total = dict.fromkeys(range(self.count), 0)
        self.resets = dict.fromkeys(range(self.count), 0)
        self.out_after, self.holes = {}, []
        self.tied, self.first, self.playing = [], [], list(range(self.count))
        self.dealer = -1
        for event in map(json.loads, record):
            if event.get("event") == "deal":
                assert event["dealer"] == self.next_dealer()
            elif event.get("event") == "score":
                self.add(event["scores"], event["closer"])
        assert not (record and self.playing)

    @property
    def totals(self):
        return [self.total[seat % self.count] for seat in range(self.players)]

    def dealt_in(self):
        return [seat for seat in range(self.players) if seat % self.count in self.playing]

    def next_dealer(self):
        seats = self.dealt_in()
        return (
            min((s for s in seats if s > self.dealer), default=seats[0])
            if self.holes
            else seats[-1]
        )

    def add(self, scores, closer):
        assert [seat for seat, score in enumerate(scores) if score is not None] == self.dealt_in()
        game, self.dealer = self.game, self.next_dealer()
        together = min if game.team_score == "best" else sum
        hole = {side: together(scores[side :: self.count]) for side in self.playing}
        self.holes.append(hole)
        for side, score in hole.items():
            self.total[side] += {
                "points": score,
                "holes-won": score == min(hole.values()),
                "holes-lost": score == max(hole.values()),
            }[game.count]
        if self.tied:
            self.first = lowest(hole, self.first)
        elif self.has_ended_after(hole):
            self.tied = lowest({side: self.rank(side) for side in self.total}, self.total)
            self.first = self.after_tie_break(closer) or self.tied
        else:
            return
        goes_on = game.tie == "play-off" and self.first[1:] and len(self.holes) < 1000
        self.playing = self.first if goes_on else []

    def has_ended_after(self, hole):
        game = self.game
        for side in hole:
            if self.total[side] in game.resets and self.resets[side] != game.resets_each:
                self.total[side] = game.resets[self.total[side]]
                self.resets[side] += 1
        reached = [
            side for side in hole if game.limit is not None and self.total[side] >= game.limit
        ]
        if game.at_limit == "out":
            self.out_after |= dict.fromkeys(reached, len(self.holes))
            self.playing = [side for side in hole if side not in reached]
        is_limit = len(self.playing) < 2 if game.at_limit == "out" else bool(reached)
        return is_limit or len(self.holes) in (game.holes_for(self.players), 1000)

    def after_tie_break(self, closer):
        closing, sides = None if closer is None else closer % self.count, self.tied
        if self.game.tie in ("closer", "not-closer"):
            return [side for side in sides if (side == closing) == (self.game.tie == "closer")]
        for hole in self.holes[::-1] if self.game.tie == "countback" else []:
            sides = lowest(hole, sides)
        return sides

    def rank(self, side):
        total = self.total[side] * (-1 if self.game.count == "holes-won" else 1)
        if side in self.tied:
            return (0, 0, 0) if side in self.first else (1, 0, total)
        return (3, -self.out_after[side], total) if side in self.out_after else (2, 0, total)

    def places(self):
        ranks = [self.rank(seat % self.count) for seat in range(self.players)]
        return [1 + sum(other < rank for other in ranks[: self.count]) for rank in ranks]

    def winners(self):
        return [s for s in range(self.players) if s % self.count in self.first and not self.playing]


def lowest(figures, among):
    return [side for side in among if figures[side] == min(figures[each] for each in among)]
