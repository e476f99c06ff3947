from concurrent.futures import ThreadPoolExecutor

from companion.referee.plain import Illegal
from tests.table.scripted import MOVES, entries


def test_listeners_hear_statuses_in_order_when_one_of_them_posts(room):
    heard = []
    room.table.listen(lambda status: room.table.post("echo", {"turns": len(status.turns)}))
    room.table.listen(lambda status: heard.append(status.revision))
    status = room.tap(3)
    assert status.panels == {"echo": {"turns": 3}}
    assert heard == list(range(heard[0], status.revision + 1))


def test_a_failing_listener_stops_neither_the_command_nor_the_other_listeners(room):
    heard = []
    room.table.listen(lambda status: 1 / 0)
    room.table.listen(heard.append)
    assert room.tap(2) is heard[-1]


def test_warnings_come_and_go(room):
    room.table.warn("lights", "The strip is dark.")
    assert room.table.status.warnings == ("The strip is dark.",)
    room.table.warn("lights", None)
    assert room.table.status.warnings == ()


def test_of_many_phones_that_undo_the_same_turn_one_succeeds(room):
    seen = room.tap(10).changes
    room.table.start()
    with ThreadPoolExecutor(8) as phones:
        sent = [phones.submit(room.send, "undo", seen=seen) for _ in range(8)]
    room.table.stop()
    assert sum(isinstance(reply.exception(), Illegal) for reply in sent) == 7
    assert entries(room.table.status) == MOVES[:9]


def test_stopping_finishes_the_jobs_that_wait(room):
    room.table.start()
    jobs = [room.table.submit(lambda number=number: number) for number in range(50)]
    room.table.stop()
    assert [job.result(0) for job in jobs] == list(range(50))
