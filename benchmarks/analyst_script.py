"""What an analyst would write instead of `its build`: python analyst_script.py WORKSPACE

pandas reads the files, a loop does Elo, and a groupby does win rates. It checks nothing.
"""

import sys
from collections import defaultdict
from pathlib import Path

import pandas as pd

root = Path(sys.argv[1])
games = pd.concat([pd.read_csv(path) for path in sorted(root.glob("data/raw/demo/simulated-*.csv"))], ignore_index=True)
games = games[games.player_2 != "BYE"].sort_values(
    ["date", "event", "round"], key=lambda c: c.str.lower() if c.name == "event" else c
)
games["score"] = (games.op_1 > games.op_2) + (games.op_1 == games.op_2) / 2

ratings = defaultdict(lambda: 1000.0)
for game in games.itertuples():
    k = 27.2 if game.points < 250 else 36.8 if game.points > 300 else 32
    change = k * (game.score - 1 / (1 + 10 ** ((ratings[game.pin_2] - ratings[game.pin_1]) / 400)))
    ratings[game.pin_1] += change
    ratings[game.pin_2] -= change
pd.Series(ratings).sort_values(ascending=False).to_csv(root / "ratings.csv", header=False)

mixed = games[games.faction_1 != games.faction_2]
scores = pd.concat([pd.Series(mixed.score.values, mixed.faction_1), pd.Series(1 - mixed.score.values, mixed.faction_2)])
scores.groupby(level=0).mean().to_csv(root / "win_rates.csv", header=False)
