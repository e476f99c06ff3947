"""Stands in for rpicam-vid. It acts as the file `mood` beside it says, and notes its arguments in `arguments`."""

import itertools
import os
import sys
import time
from pathlib import Path

LISTING = """Available cameras
-----------------
0 : imx708_wide [4608x2592 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]

1 : imx219 [3280x2464 10-bit RGGB] (/base/soc/i2c0mux/i2c@0/imx219@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
                             1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]
                             3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]
"""


def main(folder):
    folder = Path(folder)
    if "--list-cameras" in sys.argv:
        print("No cameras available!" if (folder / "mood").read_text() == "dead" else LISTING)
        return
    (folder / "arguments").write_text(" ".join(sys.argv[1:]))
    for count in itertools.count():
        mood = (folder / "mood").read_text()
        if mood == "dead":
            sys.exit("ERROR: *** device gone ***")
        if mood == "busy":
            sys.exit("ERROR: *** failed to acquire camera /base/soc ***")
        if mood == "stalled":
            time.sleep(60)
        os.write(1, (folder / f"{0 if mood == 'frozen' else count % 2}.jpg").read_bytes())
        time.sleep(0.01)
