"""A person at the virtual table, with the real reader and judge between them and the status."""

import pytest

from companion.archive.archive import Archive
from companion.games.registry import GAMES
from companion.referee.plain import BadInput, Illegal
from companion.simulation.pieces import Figure
from companion.simulation_controls.controls import attach
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop

LONGEST_WAIT_FRAMES = 600


class Visit:
    def __init__(self, game="fish", **options):
        self.table = Table({name: make(None) for name, make in GAMES.items()}, game, {})
        self.camera = attach(self.table, players=2, seed=1, **options)
        self.camera.speed = None
        self._vision = VisionLoop(self.table, self.camera)

    @property
    def status(self):
        return self.table.status

    def send(self, command, **fields):
        self.table.send({"command": command, **fields})

    def until(self, happened):
        for _ in range(LONGEST_WAIT_FRAMES):
            for _ in range(2):
                if not self.camera.scene.stage.clear:  # pictures of hands cost time and settle nothing
                    self.camera.skip()
            self._vision.step()
            if happened():
                return
        pytest.fail(f"It did not happen. The referee says: {self.status.verdict.text}")

    def wait(self, seconds):
        until = self.camera.scene.stage.t + seconds
        self.until(lambda: self.camera.scene.stage.t >= until)

    def penguins(self, colour=None, on_board=True):
        scene = self.camera.scene
        figures = [piece for piece in scene.stage.resting() if isinstance(piece, Figure)]
        figures = [figure for figure in figures if colour in (None, figure.colour)]
        return [figure for figure in figures if (abs(figure.at[0]) < scene.reach[0]) == on_board]

    def drag(self, piece, cell):
        start = self.camera.scene.stage.optics.lens.pixel(piece.at, 0.2)
        self.send("sim-drag", start=start, end=self.status.camera.cells[cell])

    def free_cell(self, fish):
        cells = self.status.board["cells"]
        return next(cell["name"] for cell in cells if cell["fish"] == fish and not cell["penguin"])


def test_a_person_plays_one_colour_and_the_computer_the_other():
    visit = Visit()
    mine, theirs = visit.camera.scene.colours
    visit.send("sim-set", person=mine)
    visit.until(lambda: visit.status.board)
    visit.wait(5)
    assert not visit.penguins()
    visit.drag(visit.penguins(mine, on_board=False)[0], cell := visit.free_cell(1))
    visit.until(lambda: len(visit.status.turns) == 2)
    assert [turn.player for turn in visit.status.turns] == [mine, theirs]
    assert visit.status.turns[0].entry == cell
    assert visit.status.panels["simulation"]["note"] == f"You moved a {mine} penguin."


def test_a_foul_by_hand_is_called_and_the_players_mend_it_in_the_end():
    visit = Visit()
    visit.send("rules", rules={"rules": "printed"})
    visit.send("sim-set", playing=False)
    visit.until(lambda: visit.status.board)
    visit.drag(visit.penguins(on_board=False)[0], visit.free_cell(3))
    visit.until(lambda: visit.status.verdict.kind == "foul")
    assert visit.status.verdict.reason == "not-one-fish"
    visit.send("sim-set", playing=True)
    visit.until(lambda: visit.status.turns)
    assert len(visit.penguins()) == 1


def test_the_players_put_back_a_turn_that_is_undone_on_the_phone():
    visit = Visit()
    visit.until(lambda: len(visit.status.turns) == 2)
    visit.send("undo")
    visit.until(lambda: len(visit.penguins()) == 1 and visit.camera.scene.stage.clear)
    visit.until(lambda: len(visit.status.turns) == 2)
    assert visit.status.verdict.kind == "accepted"


def test_choosing_the_other_game_lays_its_table_and_says_its_expansions():
    visit = Visit()
    visit.send("new", game="carcassonne")
    visit.camera.skip()
    assert any(piece.name.endswith("meeple") for piece in visit.camera.scene.stage.pieces)
    assert visit.status.header["expansions"] == ["river", "fish-huts"]


def test_the_light_is_dimmed_and_the_camera_bumped():
    visit = Visit()
    bright, lens = visit.camera.read().pixels.mean(), visit.camera.scene.stage.optics.lens
    visit.send("sim-set", dim=True)
    visit.send("sim-bump")
    assert visit.camera.read().pixels.mean() < 0.6 * bright
    assert visit.camera.scene.stage.optics.lens != lens
    assert visit.status.panels["simulation"]["dim"]


def test_bad_wishes_get_a_sentence():
    visit = Visit()
    for command, fields, words in (
        ("sim-drag", {"start": [5, 5], "end": [5000, 5]}, "within the camera's picture"),
        ("sim-drag", {"start": [float("nan"), 5], "end": [5, 5]}, "not a number"),
        ("sim-set", {"speed": 100}, "speed"),
        ("sim-set", {"person": "pink"}, "The players at this table are"),
    ):
        with pytest.raises(BadInput, match=words):
            visit.send(command, **fields)
    with pytest.raises(Illegal, match="not caught up"):
        for _ in range(30):
            visit.send("sim-turn", at=[480, 5])
    visit.camera.skip()
    assert visit.status.panels["simulation"]["note"] == "There is nothing to pick up there."


def test_a_drag_on_a_corrected_picture_finds_its_piece():
    visit = Visit(to_camera=lambda pixels: pixels * 2)
    visit.camera.skip()
    penguin, lens = visit.penguins(on_board=False)[0], visit.camera.scene.stage.optics.lens
    visit.send("sim-drag", start=[along / 2 for along in lens.pixel(penguin.at, 0.2)], end=(240, 180))
    for _ in range(25):
        visit.camera.skip()
    assert penguin.is_near((0, 0), 0.8)


def test_a_person_may_take_their_time_between_the_penguin_and_its_tile():
    visit = Visit()
    mine = visit.camera.scene.colours[0]
    visit.until(lambda: len(visit.status.turns) == 8)
    visit.send("sim-set", person=mine)
    start, end = visit.status.board["moves"][0].split("-")
    visit.send("sim-drag", start=visit.status.camera.cells[start], end=visit.status.camera.cells[end])
    visit.wait(20)
    assert len(visit.status.turns) == 8
    visit.send("sim-drag", start=visit.status.camera.cells[start], end=(80, 360))
    visit.until(lambda: len(visit.status.turns) == 9)
    assert visit.status.turns[-1].entry == f"{start}-{end}"


def test_a_new_table_has_the_chosen_players_and_rules():
    visit = Visit()
    visit.send("sim-new", game="carcassonne", players=["pink", "red", "green"], rules={"expansions": ["abbot"]})
    visit.camera.skip()
    pieces = [piece.name for piece in visit.camera.scene.stage.pieces]
    assert {name for name in pieces if name.endswith("abbot")} == {"pink abbot", "red abbot", "green abbot"}
    assert visit.status.house_rules == {"expansions": ["abbot"]}
    visit.send("rules", rules={"expansions": []})
    visit.send("new")
    visit.camera.skip()
    assert visit.camera.scene.colours == ("pink", "red", "green")
    assert not any(piece.name.endswith("abbot") for piece in visit.camera.scene.stage.pieces)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"players": ["red"]}, "2 to 4 players"),
        ({"players": ["red", "red"]}, "same colour"),
        ({"rules": {"rules": "mine"}}, '"rules" must be null or one of: "casual", "printed"'),
        ({"rules": {"farmers": None}}, '"farmers"'),
    ],
)
def test_a_table_that_cannot_be_laid_changes_nothing(fields, words):
    visit = Visit()
    with pytest.raises(BadInput, match=words):
        visit.send("sim-new", **{"game": "fish", "players": ["red", "blue"], **fields})
    assert visit.table.current.epoch == 0


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_the_result_stays_until_the_person_moves_on(game):
    visit = Visit(game)
    visit.until(lambda: len(visit.status.turns) == 4)
    visit.send("sim-set", person=visit.camera.scene.colours[0])
    visit.send("end")

    def games_begun_after(seconds):
        for _ in range(10 * seconds):
            visit.camera.skip()
        return sum(deed.kind == "start" for deed in visit.camera.scene.stage.deeds)

    assert games_begun_after(150) == 1
    assert visit.status.panels["simulation"]["keeps_result"]
    visit.send("sim-set", person=None)
    assert games_begun_after(150) > 1


def test_the_camera_hangs_where_it_was_calibrated(tmp_path):
    games, lenses = {"fish": GAMES["fish"](None)}, []
    for seed in (1, 2):
        with Archive(tmp_path, games) as archive:
            table = Table(games, "fish", journal=archive.journal)
            camera = attach(table, players=2, seed=seed)
            lenses.append(camera.scene.stage.optics.lens)
            table.send({"command": "new"})
            camera.skip()
            lenses.append(camera.scene.stage.optics.lens)
    assert len(set(lenses)) == 1


def test_a_new_table_can_have_a_clock_and_be_serious():
    visit = Visit()
    visit.send("sim-new", game="fish", players=["red", "blue"], rules={"allowance": 900, "serious": True})
    visit.until(lambda: visit.status.clock)
    assert visit.status.serious and visit.status.clock.allowance == 900
