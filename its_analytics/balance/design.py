"""A season's games, and the indexes through which the model reads them."""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints, total

MIN_GAMES = 10  # we give no figure from fewer games
# Factions or scenarios beyond the most played are misspellings, and would make dense matrices large.
MAX_LEVELS = 128
# Ties make scores vary less than coin tosses. Without this limit, a season of ties would have no uncertainty.
_MIN_DISPERSION = 0.75


class PlayedGames(NamedTuple):
    """One season's played games: no byes and no forfeits. Indexes are dense from 0."""

    player_1: Ints
    player_2: Ints
    faction_1: Ints  # -1 if unknown
    faction_2: Ints
    scenario: Ints  # -1 if unknown
    first: Ints  # +1 if side 1 went first, -1 if side 2 did, 0 if unknown
    score: Floats  # side 1's: 1, ½ or 0

    def in_parts(self, part: Ints, factions: int, scenarios: int) -> "PlayedGames":
        """Gives each part its own indexes: in part n, faction f becomes n × factions + f, and scenarios likewise."""

        def apart(index: Ints, size: int) -> Ints:
            return np.where(index < 0, -1, part * size + index)

        one, two = apart(self.faction_1, factions), apart(self.faction_2, factions)
        return self._replace(faction_1=one, faction_2=two, scenario=apart(self.scenario, scenarios))


def _levels(games: Ints, most: int) -> Ints:
    """Each item's level in the model. Rare items get level 0, as does the extra last item, which means unknown."""
    kept = np.argsort(-games, kind="stable")[:most]
    kept = np.sort(kept[games[kept] >= MIN_GAMES])
    level = np.zeros(len(games) + 1, np.int64)
    level[kept] = np.arange(1, len(kept) + 1)
    return level


class Design:
    """Arrays with two rows hold the two sides of each game. A pick is a player with one of their factions."""

    def __init__(self, games: PlayedGames, factions: int, parts: int = 1) -> None:
        """If the games are in several `parts`, each faction and scenario has a separate index in each part."""
        self.score = games.score
        self.dispersion = max(_MIN_DISPERSION, np.count_nonzero(self.score - 0.5) / max(1, len(self.score)))
        self.player = np.stack([games.player_1, games.player_2])
        self.players = int(self.player.max(initial=0)) + 1

        faction = np.stack([games.faction_1, games.faction_2])
        counted = (faction >= 0) & (games.faction_1 != games.faction_2)
        self.faction_games = np.bincount(faction[counted], minlength=factions)
        self.faction_level = _levels(self.faction_games, parts * MAX_LEVELS)
        self.faction = self.faction_level[faction]
        self.factions = int(self.faction_level.max()) + 1
        levels = self.faction_level[:-1]
        faction_in_part = np.arange(factions) % max(1, factions // parts)
        faction_of_level = np.full(self.factions, -1)
        faction_of_level[levels] = np.where(levels > 0, faction_in_part, -1)
        self.same_faction = faction_of_level[:, None] == faction_of_level  # two levels are one faction's, in two parts

        counted = (games.scenario >= 0) & (games.first != 0)
        self.scenario_games = np.bincount(games.scenario[counted], minlength=games.scenario.max(initial=-1) + 1)
        self.scenario_level = _levels(self.scenario_games, parts * MAX_LEVELS)
        self.scenario = self.scenario_level[games.scenario]
        self.scenarios = int(self.scenario_level.max()) + 1
        self.first = games.first.astype(np.float64)

        key = self.player * self.factions + self.faction
        picks, pick, played = np.unique(key.ravel(), return_inverse=True, return_counts=True)
        self.pick = pick.reshape(key.shape)
        self.pick_player, self.pick_faction = np.divmod(picks, self.factions)
        self.pick_share = played / np.bincount(self.player.ravel())[self.pick_player]

    def mix(self, by_faction: Floats) -> Floats:
        """Each player's mean of a quantity over the factions that they played: shares @ by_faction."""
        return total(self.pick_player, self.pick_share * by_faction[self.pick_faction], self.players)

    def unmix(self, by_player: Floats) -> Floats:
        """The transpose of `mix`."""
        return total(self.pick_faction, self.pick_share * by_player[self.pick_player], self.factions)

    def by_player(self, sides: Floats) -> Floats:
        return total(self.player[0], sides[0], self.players) + total(self.player[1], sides[1], self.players)
