import json
import signal
import subprocess
import sys


def test_fifty_kills_at_random_moments_lose_no_announced_turn(tmp_path, pytestconfig):
    command = [sys.executable, "-m", "tests.archive.killed", tmp_path, "50"]
    output = subprocess.run(command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE, check=True, timeout=170).stdout
    kills, resumed = [json.loads(line) for line in output.splitlines()], 0
    for kill in kills:
        assert (kill["ending"], kill["warnings"]) == (-signal.SIGKILL, [])
        # One more turn may have been stored in the instant before it could be announced.
        assert kill["resumed"] - max(kill["announced"], resumed) in (0, 1)
        resumed = kill["resumed"]
    assert len(kills) == 50
    assert resumed > 0
