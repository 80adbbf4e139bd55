"""Whatever a build reuses, it gives what a build from nothing gives."""

import random
from unittest import mock

import pytest
from helpers import CUP, all_tables, as_csv, built, copy_of, put

from its_analytics import Workspace
from its_analytics.report import season_files
from its_analytics.warehouse import kept_fits

PEOPLE = ("Ashgrove", "Birchall", "Cedarson", "Dunnock", "Elmhurst", "Firbank")


class Keeper:
    """Edits a workspace of two seasons at random."""

    def __init__(self, root, rng):
        self.root, self.raw, self.rng, self.events = root, root / "data/raw", rng, 0
        for year in (2025, 2026, 2025, 2026):
            put(root, self.event(year))

    def event(self, year=None, played=True):
        rng, games = self.rng, []
        self.events += 1
        about = {"event": f"Open {self.events}", "date": f"{year or rng.choice((2025, 2026))}-03-{self.events:02}"}
        for number in (1, 2):
            field = rng.sample(PEOPLE, 4)
            for pair in (field[:2], field[2:]):
                games.append(
                    about | {"round": number, "scenario": rng.choice(("Supplies", "Hardlock")), "first_turn": 1}
                )
                for side, name in enumerate(pair, 1):
                    games[-1] |= {f"player_{side}": name, f"faction_{side}": rng.choice(("Nomads", "Tohaa", "Blue"))}
                    games[-1][f"op_{side}"] = rng.randint(0, 10) if played else None
        return {f"open-{self.events}.csv": as_csv(games)}

    def a_file(self):
        return self.rng.choice(sorted(self.raw.glob("open-*.csv")))

    def somebody(self):
        return self.rng.choice(PEOPLE)

    def swap(self, one, other):
        path = self.a_file()
        path.write_text(path.read_text().replace(one, "\0").replace(other, one).replace("\0", other))

    def add(self):
        [(name, text)] = self.event().items()
        (self.root / name).write_text(text)
        Workspace(self.root).add(self.root / name)

    def edits(self):
        def write(name, text):
            return lambda: put(self.root, {name: text})

        one, other = self.rng.sample(PEOPLE, 2)
        return {
            "add": self.add,
            "pair": lambda: put(self.root, self.event(played=False)),
            "remove": lambda: self.a_file().unlink(),
            "rename": lambda: self.a_file().rename(self.raw / "open-renamed.csv"),
            "result": lambda: self.swap(
                *self.rng.choice([(one, other), ("Supplies", "Hardlock"), ("Nomads", "Tohaa")])
            ),
            "players": write("players.csv", f"name,country,club,anonymous\n{one},ES,Owls,\n{other},US,,yes"),
            "aliases": write("aliases.csv", f"kind,alias,name\nfaction,Blue,PanOceania\nplayer,{one},{one}a"),
            "rulings": write("rulings.csv", f"ruling,player,reason\nban,{self.somebody()},Late"),
            "rules": write(
                f"seasons/{self.rng.choice((16, 17))}.toml",
                self.rng.choice(("rating.start = 900", 'standings.order = ["op"]')),
            ),
            "settings": write("settings.toml", '[site]\ntitle = "Owls"\nlanguage = "fr"'),
        }


def everything(root):
    site = {path.relative_to(root): path.read_bytes() for path in (root / "reports").rglob("*") if path.is_file()}
    players = Workspace(root).table("players")["player_id"]
    return all_tables(root), site, Workspace(root).predict(players[0], players[1], faction_1="Nomads").rows()


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edit_all_is_as_from_nothing(tmp_path, seed):
    keeper = Keeper(tmp_path / "kept", random.Random(seed))
    Workspace(keeper.root).build()
    edits = list(keeper.edits().items())
    keeper.rng.shuffle(edits)
    for name, edit in list(edits):
        edit()
        Workspace(keeper.root).build()
        Workspace(copy_of(keeper.raw, tmp_path / name / "data/raw").parent.parent).build()
        assert everything(keeper.root) == everything(tmp_path / name), name


def test_only_the_season_that_changed_or_was_damaged_is_written_again(tmp_path):
    club = built(tmp_path, {"old.csv": CUP, "new.csv": CUP.replace("2025", "2026")})
    club.report()

    def written():
        with mock.patch.object(season_files, "season_files", wraps=season_files.season_files) as making:
            club.report()
        return [call.args[0].id for call in making.call_args_list]

    built(tmp_path, {"more.csv": CUP.replace("2025-03", "2026-04").replace("Ash", "Oak")})
    assert written() == ["17"]
    table = next(tmp_path.glob("reports/*/season-16-games.csv"))
    table.write_bytes(table.read_bytes().replace(b"7", b"8"))
    assert (written(), written()) == (["16"], [])


def test_only_the_season_that_changed_or_was_damaged_is_fitted_again(tmp_path):
    club = built(tmp_path, {"old.csv": CUP, "new.csv": CUP.replace("2025", "2026")})
    put(tmp_path, {"more.csv": CUP.replace("2025-03", "2026-04").replace("Ash", "Oak")})

    def fitted():
        with mock.patch.object(kept_fits, "Fits", wraps=kept_fits.Fits) as fitting:
            club.build(report=False, force=True)
        return {call.args[0] for call in fitting.call_args_list}

    assert (fitted(), fitted()) == ({"17"}, set())
    expected, kept = all_tables(tmp_path), tmp_path / "data/warehouse/.fits.zip"
    for damaged in (kept.read_bytes().replace(b"name:ash", b"name:elm"), kept.read_bytes()[:999]):
        kept.write_bytes(damaged)
        assert "16" in fitted()
        assert all_tables(tmp_path) == expected


def test_a_damaged_state_of_the_forecasts_is_made_again(tmp_path):
    club = built(tmp_path, {"a.csv": CUP})
    expected, state = club.predict("Ash", "Birch").rows(), tmp_path / "data/warehouse/.forecast.npz"
    for damaged in (b"", state.read_bytes()[:200], b"x" * 99):
        state.write_bytes(damaged)
        assert club.predict("Ash", "Birch").rows() == expected
