"""The Swiss rounds of all of a simulated season's events, played side by side."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints
from its_analytics.rules.season import Season
from its_analytics.simulate.truth import TIE_BAND, Truth

_MARGIN_PER_LEAD = 0.25  # as a share of the maximum OP
_LOSER_OP = 0.4  # the loser's share of the OP that the margin leaves
_SURVIVORS, _SURVIVORS_PER_LEAD, _SURVIVORS_SPREAD = 0.5, 0.05, 0.14  # shares of the army


class Events(NamedTuple):
    rounds: Ints
    points: Ints
    scenario: Ints  # by event and round
    era: Ints  # 1 before the planted shift, and -1 from then on


class Entries(NamedTuple):
    event: Ints
    player: Ints
    faction: Ints
    bonus: Floats  # what the army list is worth


def _scores(lead: Floats, points: Ints, max_op: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Draws the OP and the VP from side 1's `lead` in each game. Both arrays have a row for each side."""
    margin = np.ceil((abs(lead) - TIE_BAND) * _MARGIN_PER_LEAD * max_op).clip(0, max_op).astype(np.int64)
    leads = np.stack([lead, -lead])
    op = rng.binomial(max_op - margin, _LOSER_OP) + margin * (leads > 0)
    alive = rng.normal(_SURVIVORS + _SURVIVORS_PER_LEAD * leads, _SURVIVORS_SPREAD)
    return op, (alive.clip(0, 1) * points).astype(np.int64)


def _byes(event: Ints, had_bye: NDArray[np.bool_]) -> Ints:
    """The positions that get a bye, in standings that are listed event by event.

    In each event with an odd number of players, it goes to the lowest-placed who has not had one.
    """
    starts = np.flatnonzero(np.diff(event, prepend=-1))
    last: Ints = np.maximum.reduceat(np.where(had_bye, 0, np.arange(len(event))), starts)
    return last.compress(np.diff(starts, append=len(event)) % 2 == 1)


def play(season: Season, events: Events, entries: Entries, truth: Truth, rng: np.random.Generator) -> pl.DataFrame:
    """Gives a row for each game or bye, in order. Events, scenarios, players and factions are indexes."""
    tp, op, vp = np.zeros((3, len(entries.event)), np.int64)
    totals = {"tp": tp, "op": op, "vp": vp}  # players who are level on these are ordered by lot
    deciding = [totals[name] for name in season.standings.order if name in totals]
    had_bye = np.zeros(len(entries.event), bool)
    frames = []
    for round_ in range(events.rounds.max()):
        playing = rng.permutation(np.flatnonzero(events.rounds[entries.event] > round_))
        sort_keys = [entries.event[playing], *(-total[playing] for total in deciding)]
        placed = playing[np.lexsort(sort_keys[::-1])]  # lexsort takes the main key last
        bye_places = _byes(entries.event[placed], had_bye[placed])
        resting = placed[bye_places]
        had_bye[resting] = True
        tp[resting] += season.tournament_points.bye

        # Shuffled within each pair, so that side 1 is not always the better placed.
        sides = rng.permuted(np.delete(placed, bye_places).reshape(-1, 2), axis=1).T
        event, player, faction = entries.event[sides[0]], entries.player[sides], entries.faction[sides]
        scenario = events.scenario[event, round_]
        first_turn = rng.integers(1, 3, len(event))
        power = truth.skill[player] * truth.skill_weight[scenario] + truth.strength[faction]
        power += truth.faction_scenario[faction, scenario] + truth.shift[faction] * events.era[event]
        power += entries.bonus[sides]
        lead = power[0] - power[1] + truth.matchup[faction[0], faction[1]] + truth.luck(len(event), rng)
        lead += np.where(first_turn == 1, 1, -1) * truth.first_turn[scenario]
        scored, survived = _scores(lead, events.points[event], season.max_op, rng)
        tp[sides] += season.tournament_points.earned(scored, scored[::-1])
        op[sides] += scored
        vp[sides] += survived

        games = {"event": event, "scenario": scenario, "first_turn": first_turn}
        for name, both in {"player": player, "faction": faction, "entry": sides, "op": scored, "vp": survived}.items():
            games |= {f"{name}_1": both[0], f"{name}_2": both[1]}
        byes = {
            "event": entries.event[resting],
            "scenario": events.scenario[entries.event[resting], round_],
            "player_1": entries.player[resting],
            "faction_1": entries.faction[resting],
            "entry_1": resting,
        }
        frames += [pl.DataFrame(rows).with_columns(round=pl.lit(round_ + 1, pl.Int64)) for rows in (games, byes)]
    return pl.concat(frames, how="diagonal").sort("event", maintain_order=True)
