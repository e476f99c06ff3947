import pytest

from companion.archive.archive import Archive
from tests.table.scripted import Room, scripted_games


class Home(Room):
    """A table with its archive, which can be switched off and on."""

    uptime = 0

    def __init__(self, folder):
        self.folder, self.now, self.archive = folder, 1_800_000_000, None
        self.switch_on()

    def switch_off(self):
        """Without the last save of a tidy close, as at a power cut."""
        self.archive.database.close()

    def switch_on(self):
        self.archive = Archive(self.folder, scripted_games(), clock=lambda: self.now)
        self.history = self.archive.history
        super().__init__(self.archive.journal)
        return self.table.status

    def restart(self):
        self.switch_off()
        return self.switch_on()

    def wait(self, seconds):
        self.now += seconds
        Home.uptime += seconds

    def correct(self, number, command, **fields):
        sent = {"command": command, **fields}
        return self.table.submit(lambda: self.history.correct(number, sent, self.table)).result()

    def stored(self):
        """The state and length of each game, the oldest first."""
        pages = [self.history.page()]
        while pages[-1]["next"]:
            pages.append(self.history.page(pages[-1]["next"]))
        return [(game["state"], game["turns"]) for page in pages for game in page["games"]][::-1]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.archive.dates.uptime", lambda: Home.uptime)
    monkeypatch.setattr(Home, "uptime", 0)
    home = Home(tmp_path / "home")
    yield home
    home.switch_off()


@pytest.fixture
def other_home(tmp_path):
    home = Home(tmp_path / "other")
    yield home
    home.switch_off()
