"""The rating rules as a plain loop on Python numbers: the twin that the fast code must equal."""


def expected_score(rating, opponent, scale):
    return 1 / (1 + 10 ** min((opponent - rating) / scale, 300))


def rate_placing(ratings, placing, scale):
    """Rows of (before, expected, score, after), which also moves `ratings`."""
    table = list(zip(placing.players.tolist(), placing.places.tolist(), strict=True))
    rows = []
    for player, place in table:
        expected = score = 0.0
        for other, other_place in table:
            if other != player:
                expected += expected_score(ratings[player], ratings[other], scale)
                score += 1 if place < other_place else 0.5 if place == other_place else 0
        others = len(table) - 1
        expected, score = (expected / others, score / others) if others else (0.5, 0.5)
        rows.append((ratings[player], expected, score, ratings[player] + placing.k * (score - expected)))
    for (player, _), row in zip(table, rows, strict=True):
        ratings[player] = row[-1]
    return rows


def rate_season(games, placings, n_players, *, start, scale, update):
    """A row per game in the order of the ledger's fields, and the rows of each placing."""
    ratings = [start] * n_players
    on_entering = {}
    rows, placed = [], [None] * len(placings)

    def rate_placings(position):
        for index, placing in enumerate(placings):
            if placing.position == position:
                placed[index] = rate_placing(ratings, placing, scale)

    for one, two, score, k, stage in zip(*(column.tolist() for column in games), strict=True):
        rate_placings(len(rows))
        before_1 = at_1 = ratings[one]
        before_2 = at_2 = ratings[two]
        if update == "event":
            at_1 = on_entering.setdefault((stage, one), before_1)
            at_2 = on_entering.setdefault((stage, two), before_2)
        expected = expected_score(at_1, at_2, scale)
        ratings[one] += k * (score - expected)
        ratings[two] -= k * (score - expected)
        rows.append((before_1, before_2, ratings[one], ratings[two], at_1, at_2, expected))
    rate_placings(len(rows))
    return rows, placed
