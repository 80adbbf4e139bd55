"""The tables of results, standings and rankings, in memory. They cost less than half of a whole build."""

from unittest import mock

from helpers import problems

from its_analytics.database import connect
from its_analytics.warehouse import catalogue, steps


def rated(data):
    """Runs the build's own steps as far as the rankings, and gives the database."""
    assert not problems(data), problems(data)
    before_statistics = steps.STEPS[: steps.STEPS.index(steps.start_balance_fit)]
    db = connect()
    with mock.patch.object(steps, "STEPS", (*before_statistics, steps.tables(catalogue.RATING_TABLES))):
        steps.fill(db, data)
    return db
