"""Standings and ratings by plain loops, straight from the rules. A game is a dict in the canonical layout."""

import math
from collections import Counter, defaultdict
from fractions import Fraction


def tournament_points(op, against, season):
    if season in ("2016", "11"):
        return 3 if op - against >= 5 else 2 if op > against else 1 if op == against else 0
    return (4 if op > against else 2 if op == against else 0) + (op >= 5) + (0 < against - op <= 2)


def scores(game):
    if game.get("forfeit") == "both":
        return 0, 0
    if game.get("forfeit") and game["op_1"] in (None, ""):
        return (0, 10) if int(game["forfeit"]) == 1 else (10, 0)
    return int(game["op_1"]), int(game["op_2"])


def standings(games, season, final=True, ringers=(), penalties=None):
    """Each player's (place, TP, OP, VP, opponents' OP). `penalties` holds TP by player."""
    tp, op, vp, byes, met = Counter(), Counter(), Counter(), Counter(), defaultdict(list)
    for game in games:
        if game["player_2"] == "BYE":
            tp[game["player_1"]] += {"2016": 2, "11": 2, "17": 3, "18": 3}.get(season, 4)
            byes[game["player_1"]] += 1
            continue
        for side, (own, against) in ((1, scores(game)), (2, scores(game)[::-1])):
            player = game[f"player_{side}"]
            tp[player] += 0 if game.get("forfeit") == "both" else tournament_points(own, against, season)
            op[player] += own
            vp[player] += int(game.get(f"vp_{side}") or 0)
            met[player].append(game[f"player_{3 - side}"])
    rounds = max(int(game["round"]) for game in games)
    for player, had in byes.items():
        if final and had < rounds:
            op[player] = math.ceil(Fraction(op[player] * rounds, rounds - had))
            vp[player] = math.ceil(Fraction(vp[player] * rounds, rounds - had))
    tp.subtract(penalties or {})
    totals = {p: (tp[p], op[p], vp[p], sum(op[other] for other in met[p])) for p in tp if p not in ringers}
    return {p: (1 + sum(other > own for other in totals.values()), *own) for p, own in totals.items()}


def ratings(games, k_of):
    rating = defaultdict(lambda: 1000.0)
    for game in sorted(games, key=lambda game: (game["date"], game["event"].lower(), int(game["round"]))):
        if game["player_2"] != "BYE" and not game.get("forfeit"):
            one, two, (op_1, op_2) = game["player_1"], game["player_2"], scores(game)
            expected = 1 / (1 + 10 ** ((rating[two] - rating[one]) / 400))
            change = k_of(game) * ((op_1 > op_2) + (op_1 == op_2) / 2 - expected)
            rating[one] += change
            rating[two] -= change
    return dict(rating)


def random_event(rng, name, date, pool, forfeits=True):
    """Random pairings, with byes, forfeits, drop-outs and many ties."""
    field, games = rng.sample(pool, rng.randint(3, len(pool))), []
    most = rng.choice([1, 10])
    for number in range(1, rng.randint(1, 5) + 1):
        if len(field) > 3 and number > 1 and rng.random() < 0.3:
            field.pop()
        rng.shuffle(field)
        for one, two in zip(field[::2], [*field[1::2], "BYE"], strict=False):
            game = {"event": name, "date": date, "round": number, "player_1": one, "player_2": two}
            game |= dict.fromkeys(("op_1", "op_2", "vp_1", "vp_2", "forfeit"))
            if two != "BYE" and forfeits and rng.random() < 0.1:
                game["forfeit"] = rng.randint(1, 2)
            elif two != "BYE":
                game |= {f"op_{side}": rng.randint(0, most) for side in (1, 2)}
                game |= {f"vp_{side}": rng.choice([None, 0, rng.randint(0, 15 * most)]) for side in (1, 2)}
            games.append(game)
    return games
