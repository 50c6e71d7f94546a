"""Drawing for people: cards, boards, scorecards and results. Everything here uses rich."""
