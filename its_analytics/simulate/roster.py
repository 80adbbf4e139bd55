"""The made-up people and the places of a simulated circuit."""

import numpy as np
import polars as pl

from its_analytics.arrays import Ints

# Each country's share of the players, and its host cities.
COUNTRIES = {
    "ES": (0.24, ("Madrid", "Vigo", "Sevilla", "Bilbao")),
    "US": (0.24, ("Boston", "Denver", "Austin", "Seattle")),
    "GB": (0.12, ("Leeds", "Bristol", "Glasgow", "London")),
    "DE": (0.10, ("Berlin", "Bremen", "Essen", "Ulm")),
    "FR": (0.10, ("Paris", "Lyon", "Nantes", "Lille")),
    "PL": (0.08, ("Warsaw", "Lublin", "Gdynia", "Opole")),
    "IT": (0.06, ("Roma", "Torino", "Bari", "Pisa")),
    "AU": (0.06, ("Perth", "Sydney", "Hobart", "Darwin")),
}
_FORMATS = ("Open", "Cup", "Clash")
_FIRST_WORDS = """
    Amber Arctic Azure Brave Bronze Calm Cobalt Copper Cosmic Crimson Dapper Desert Dusty Eager Electric
    Fierce Frozen Gentle Golden Hidden Hollow Indigo Iron Jade Jolly Keen Lucky Lunar Marble Mellow Misty
    Neon Nimble Olive Orange Proud Purple Quiet Rapid Rogue Scarlet Shadow Silver Sly Steady Swift Teal Urban
    Velvet Wild
"""
_SECOND_WORDS = """
    Badger Bison Camel Cobra Condor Coyote Crab Dingo Eagle Falcon Ferret Fox Gecko Gibbon Hawk Heron Hornet
    Hyena Ibex Jackal Kiwi Koala Lemur Llama Lynx Magpie Mantis Moose Newt Ocelot Orca Otter Owl Panda Pelican
    Puffin Quokka Raven Rhino Salmon Shark Sloth Squid Tapir Tiger Turtle Viper Walrus Wolf Zebra
"""


def roster(country: Ints, rng: np.random.Generator) -> pl.DataFrame:
    """A PIN, a call sign and a country code for each player. Call signs are numbered once they run out."""
    signs = [f"{first} {second}" for first in _FIRST_WORDS.split() for second in _SECOND_WORDS.split()]
    number = np.arange(len(country))
    repeat, place = np.divmod(number, len(signs))
    frame = pl.DataFrame(
        {
            "number": number + 1,
            "repeat": repeat + 1,
            "sign": pl.Series(signs).gather(rng.permutation(len(signs))[place]),
            "country": pl.Series(list(COUNTRIES)).gather(country),
        }
    )
    return frame.select(
        pin="SIM" + pl.col("number").cast(pl.String).str.zfill(max(4, len(str(len(country))))),
        name=pl.when(pl.col("repeat") > 1).then(pl.format("{} {}", "sign", "repeat")).otherwise("sign"),
        country="country",
    )


def event_names(country: Ints, rng: np.random.Generator) -> pl.Series:
    """Names such as "Sim Madrid Open 3", counted in the order given, so that none repeats."""
    series = [f"Sim {city} {kind}" for _, cities in COUNTRIES.values() for city in cities for kind in _FORMATS]
    per_country = len(series) // len(COUNTRIES)
    chosen = pl.Series("series", series).gather(country * per_country + rng.integers(per_country, size=len(country)))
    count = pl.col("series").cum_count().over("series")
    return chosen.to_frame().select(pl.format("{} {}", "series", count)).to_series()
