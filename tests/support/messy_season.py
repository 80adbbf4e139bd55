"""A made-up season whose organisers each write people their own way, with who really sat where."""

import csv
import datetime as dt
import io
import random
from typing import NamedTuple

from its_analytics.ingest.sources import row_of

FIRST = [
    *("Ana", "Mario", "María", "Daniel", "Daniela", "Javier", "Lucía", "Pierre", "Claire", "Hugo"),
    *("Marta", "Luc", "Emma", "Jan", "Tom", "Tim", "Sara", "Iker", "Paul", "Paula"),
]
LAST = [
    *("García", "López", "Martín", "Martin", "Roux", "Petit", "Smith", "Jones"),
    *("Novak", "Kowalski", "Ruiz", "Moreau", "Brown", "Sanz", "Díaz", "Weber", "Rossi"),
]
STEMS = [
    *("Raven", "Wolf", "Ghost", "Viper", "Ronin", "Hawk", "Fox", "Lynx", "Cobra", "Moth"),
    *("Crab", "Oni", "Kite", "Boar", "Wasp", "Newt", "Owl", "Pike", "Crow", "Stag"),
]
MARKS = ["", "", "Red", "Dark", "_MAD", "88", "Prime", "Jr", "TheGreat", "Blue"]
FACTIONS = ["Nomads", "Tohaa", "Ariadna", "Yu Jing", "Haqqislam", "PanOceania", "ALEPH", "O-12", "Combined Army"]
PIN_HABITS = [
    str,
    str,
    str.lower,
    "#{}".format,
    lambda pin: f"{pin[0]}-{pin[1:]}",
    lambda pin: pin[0] + pin[1:].lstrip("0"),
]
HEADER = [
    "event",
    "date",
    "round",
    *(f"{name}_{side}" for side in (1, 2) for name in ("player", "pin", "faction", "op")),
]


def typo(name, rng):
    """Swaps two letters, or drops, doubles or changes one."""
    at = rng.choice([n for n in range(1, len(name) - 1) if name[n : n + 2].isalpha()] or [1])
    slips = ("", name[at] * 2, rng.choice("rtns"))
    if rng.random() < 0.25:
        return name[:at] + name[at + 1] + name[at] + name[at + 2 :]
    return name[:at] + rng.choice(slips) + name[at + 1 :]


class Person(NamedTuple):
    n: int
    real_name: str
    nickname: str
    usual_name: str  # one of the two
    pin: str
    faction: str
    town: int


def people(rng, number, by_nick):
    names = rng.sample([f"{first} {last}" for first in FIRST for last in LAST if last != "Martin"], number)
    nicks = rng.sample(sorted({stem + mark for stem in STEMS for mark in MARKS}), number)
    pins = rng.sample(range(1, 9000), number)
    return [
        Person(n, name, nick, nick if by_nick else name, f"{rng.choice('AB')}{pin:04}", rng.choice(FACTIONS), n % 3)
        for n, (name, nick, pin) in enumerate(zip(names, nicks, pins, strict=True))
    ]


def formal_name(person):
    if person.usual_name == person.nickname:
        return f'{person.real_name} "{person.nickname}"'
    return ", ".join(reversed(person.real_name.split()))


def as_written(person, habit, pin_habit, rng):
    """Gives a name, a PIN and a faction, for the whole of one event."""
    name, pin = person.usual_name, pin_habit(person.pin)
    if habit == "loose":
        pin = ""
        if rng.random() < 0.15:
            name = typo(name, rng)
    elif habit == "formal":
        name, pin = formal_name(person), ""
    elif rng.random() < 0.06:
        name, pin = name.upper(), "pending"
    elif rng.random() < 0.01:
        pin = pin[:-1] + str((int(pin[-1]) + 1) % 10)
    return [name, pin, person.faction if rng.random() < 0.75 else rng.choice(FACTIONS)]


def messy_season(seed, events=30, number=90):
    """The files, and the person for each file, row and side."""
    rng, files, truth = random.Random(seed), {}, {}
    everyone = people(rng, number, by_nick=seed % 2)
    for event in range(events):
        habit, pin_habit = rng.choice(["tidy", "tidy", "tidy", "loose", "formal"]), rng.choice(PIN_HABITS)
        near = [person for person in everyone if person.town == event % 3 or rng.random() < 0.1]
        field = [(person.n, as_written(person, habit, pin_habit, rng)) for person in rng.sample(near, 12)]
        name, date, rows = f"open-{event}.csv", dt.date(2025, 9, 6) + dt.timedelta(days=11 * event), [HEADER]
        for number in (1, 2, 3):
            rng.shuffle(field)
            for (a, one), (b, two) in zip(field[::2], field[1::2], strict=True):
                rows.append([f"Open {event}", date, number, *one, rng.randint(0, 10), *two, rng.randint(0, 10)])
                truth |= {(name, len(rows), 1): a, (name, len(rows), 2): b}
        csv.writer(text := io.StringIO()).writerows(rows)
        files[name] = text.getvalue()
    return files, truth


def merges_and_splits(data, truth):
    """Counts, in an ingest, how many people too many share a player, and how many players too many share a person."""
    links = set()
    for at, one, two in data.games.select("at", "id_1", "id_2").rows():
        file, row = data.sources.of(at).file.name, row_of(at)
        links |= {(one, truth[file, row, 1]), (two, truth[file, row, 2])}
    players, persons = {player for player, _ in links}, {person for _, person in links}
    return len(links) - len(players), len(links) - len(persons)
