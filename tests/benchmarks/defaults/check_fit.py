"""Spoils two weights, and checks that each pass of a fit moves them back. usage: check_fit.py FIT_DEFAULTS DEFAULTS.JSON"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

program, defaults = sys.argv[1:]
rows = json.loads(Path(defaults).read_text(encoding="utf-8"))
spoilt = {"road_points": 200, "field_points": 10}
rows["base"] = rows["base"] | spoilt
for method, amount in ("measure", "3000"), ("tune", "700"):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "defaults.json")
        file.write_text(json.dumps(rows), encoding="utf-8")
        subprocess.run([program, file, method, amount, "1", "base"], check=True)
        fitted = json.loads(file.read_text(encoding="utf-8"))
    assert fitted["base"]["road_points"] < spoilt["road_points"] - 10, (method, fitted["base"])
    assert fitted["base"]["field_points"] > spoilt["field_points"] + 5, (method, fitted["base"])
    assert fitted["crowd"] == rows["crowd"]
