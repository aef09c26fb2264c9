"""A bot that dawdles while the file in its argument exists, so that a job can be caught half-way on any machine."""

import sys
import time
from pathlib import Path

for line in sys.stdin:
    word = line.split()[0]
    if word == "carcsim-bot":
        print("version 1", flush=True)
    elif word == "choose":
        print("default", flush=True)
    elif word == "game" and Path(sys.argv[1]).exists():
        time.sleep(0.5)
