"""What a season's games say about each effect, before any shrinking: an estimate and its variance.

The exact covariance needs a solve over all players for each effect. Here the players are eliminated one by
one instead, each opponent's uncertain skill counting as noise. A test holds this against the exact inverse.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints, dot, total
from its_analytics.balance.design import MIN_GAMES, Design
from its_analytics.balance.fit import (
    EFFECT_VARIANCE,
    Fit,
    following_covariance,
    game_weight,
    least_doubt,
    side_weight,
)

_CHUNK = 2048  # games at a time, which stay in the cache
# We give no estimate if the games together hold less information than one even game does.
_MIN_PRECISION = 0.25
# Limits on the measured scatter. We measure it, as fitted skills absorb about a tenth more than theory says.
_SCATTER = (0.85, 1.2)


class Evidence(NamedTuple):
    """In log odds. The estimate is NaN where the games say too little."""

    estimate: Floats
    variance: Floats

    def at(self, index: Ints) -> "Evidence":
        return Evidence(self.estimate[index], self.variance[index])

    def where(self, known: NDArray[np.bool_]) -> "Evidence":
        return Evidence(np.where(known, self.estimate, np.nan), self.variance)


def _without_prior(mode: Floats, variance: Floats, prior_variance: Floats | float, stretch: float) -> Evidence:
    """Divide a normal posterior by its prior, so that intervals hold whatever the true effect is."""
    precision = 1 / variance - 1 / prior_variance
    precision = np.where(precision < _MIN_PRECISION, np.nan, precision)
    return Evidence(stretch * mode / variance / precision, stretch**2 / precision)


def strength_covariance(design: Design, fit: Fit) -> Floats:
    """The posterior covariance of the factions' strengths."""
    weight = side_weight(design, game_weight(design, fit.expected), fit.skill_variance)
    shares = np.zeros((design.players, design.factions))
    shares[design.pick_player, design.pick_faction] = design.pick_share

    # Within players: how far each game's factions are from its players' usual mix.
    within = np.zeros((design.factions, design.factions))
    for start in range(0, len(design.score), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        player, faction, root = design.player[:, chunk], design.faction[:, chunk], np.sqrt(weight[:, chunk])
        sides = shares[player]
        sides[[[0], [1]], np.arange(player.shape[1]), faction] -= 1
        sides *= root[:, :, None]
        rows = sides[0] - sides[1]
        within += rows.T @ rows

    # Between players: results show only strength + following, and the prior alone separates the two.
    shares *= np.sqrt((1 - fit.skill_doubt / fit.skill_variance).clip(0) / fit.skill_variance)[:, None]
    between, unit = shares.T @ shares, np.eye(design.factions)
    usable = np.linalg.solve(unit + between @ following_covariance(design), between)
    return np.asarray(np.linalg.inv(within + usable + unit / EFFECT_VARIANCE), np.float64)


def contrasts(fit: Fit, covariance: Floats, weights: Floats) -> Evidence:
    """Weighted sums of the strengths, one for each row of `weights`."""
    length = (weights**2).sum(axis=1)
    spread = ((weights @ covariance) * weights).sum(axis=1)
    variance = np.where(length > 0, spread, np.nan)  # not a faction against itself
    return _without_prior(
        weights @ fit.strength, variance, EFFECT_VARIANCE * np.where(length > 0, length, 1), fit.stretch
    )


def against_field(design: Design, factions: Ints, games: NDArray[np.bool_]) -> Floats:
    """Weights that compare each faction with the mix of factions in the games. A rare faction's weights are 0."""
    field = np.bincount(design.faction[:, games].ravel(), minlength=design.factions) / max(1, 2 * games.sum())
    level = design.faction_level[factions]
    return np.asarray((np.eye(design.factions)[level] - field) * (level > 0)[:, None])


def first_turns(design: Design, fit: Fit) -> Evidence:
    """The first turn's effect by scenario level. A player who always goes first adds little, as it may be skill."""
    weight = game_weight(design, fit.expected)
    key = design.player * design.scenarios + design.scenario
    pairs, pair = np.unique(key.ravel(), return_inverse=True)
    lean = total(pair, np.concatenate([weight * design.first, -weight * design.first]), len(pairs))
    player, scenario = np.divmod(pairs, design.scenarios)
    doubt = least_doubt(design, weight, fit.skill_variance)
    information = total(design.scenario, weight * design.first**2, design.scenarios)
    information -= total(scenario, lean**2 * doubt[player], design.scenarios)
    variance = 1 / (information.clip(0) + 1 / EFFECT_VARIANCE)
    return _without_prior(fit.first_turn, variance, EFFECT_VARIANCE, fit.stretch)


def first_turn_over(design: Design, fit: Fit, chosen: NDArray[np.bool_]) -> Evidence:
    """One figure for all the chosen games: the mean of their fitted first turns, plus what the fit left over."""
    first = design.first * chosen
    weight = game_weight(design, fit.expected)
    lean = design.by_player(np.stack([weight * first, -weight * first]))
    whole = dot(weight, first**2)
    information = whole - dot(lean**2, least_doubt(design, weight, fit.skill_variance))
    if np.count_nonzero(first) < MIN_GAMES or information < _MIN_PRECISION:
        return Evidence(np.full(1, np.nan), np.full(1, np.nan))
    fitted = dot(weight * first**2, fit.first_turn[design.scenario]) / whole
    left_over = dot(first, design.score - fit.expected) / design.dispersion / information
    return Evidence(np.array([fit.stretch * (fitted + left_over)]), np.array([fit.stretch**2 / information]))


class Residuals(NamedTuple):
    """By side and game: the score beyond the fit's expectation, and the variance of that surprise."""

    surprise: Floats
    variance: Floats


def residuals(design: Design, fit: Fit) -> Residuals:
    weight = game_weight(design, fit.expected)
    surprise = (design.score - fit.expected) / design.dispersion
    variance = side_weight(design, weight, fit.skill_variance).prod(axis=0) / weight
    return Residuals(np.stack([surprise, -surprise]), np.stack([variance, variance]))


class Cells(NamedTuple):
    """The cells of a grid that have games."""

    row: Ints
    column: Ints
    games: Ints
    rest: Floats  # the share of the row's evidence that lies in other cells; NaN if those are too few
    surprise: Floats
    information: Floats
    scatter: float  # the variance of the games' surprises, over what the fit expects of it

    def evidence(self, rest: Floats, stretch: float) -> Evidence:
        """One Newton step from the fit, for each cell. The fit has already absorbed all of it but `rest`."""
        variance = np.where(self.games < MIN_GAMES, np.nan, self.scatter * stretch**2 * rest / self.information)
        return Evidence(stretch * self.surprise / self.information, variance).where(~np.isnan(variance))


def cells(row: Ints, column: Ints, residual: Residuals) -> Cells:
    """Sum up by (row, column), both given by side and game. Mirrors of the row cancel, and are left out."""
    counted = (row >= 0) & (row[0] != row[1])
    width = int(column.max(initial=0)) + 2
    key = row[counted] * width + column[counted] + 1  # games with an unknown column still count for the row
    keys, cell, games = np.unique(key, return_inverse=True, return_counts=True)
    rows, columns = np.divmod(keys, width)
    surprise = total(cell, residual.surprise[counted], len(keys))
    information = total(cell, residual.variance[counted], len(keys))
    share = information / total(rows, information, 0)[rows]
    surprise -= share * total(rows, surprise, 0)[rows]
    rest = np.where(np.bincount(rows, games)[rows] - games < MIN_GAMES, np.nan, 1 - share)
    known = columns > 0
    scatter = float(np.clip(((residual.surprise**2).sum() + 1) / (residual.variance.sum() + 1), *_SCATTER))
    return Cells(
        rows[known], columns[known] - 1, games[known], rest[known], surprise[known], information[known], scatter
    )
