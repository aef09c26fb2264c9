"""Opens each kind of page in Chromium, as a phone would, and steps through a game."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from browser import DESKTOP, PHONE, Browser

HOSTILE_NAME = "<script>document.title='x'</script><img src=x>'\"&amp;=1+1_and_a_long_word_without_any_break"
SMALL = "--expansions base --threads 1"
COMMANDS = {
    "run": "run --games 12 --bots hostile.toml,random,random --threads 1",
    "compare": f"compare hostile.toml random --max-games 300 {SMALL}",
    "tournament": f"tournament hostile.toml random greedy --games 24 {SMALL}",
    "sweep": f"sweep --vary players=2..4 --bots hostile.toml,random --games 90 {SMALL}",
    "tune": f"tune hostile-tuned.toml --games 16 {SMALL}",
    "game": "replay game.carc",
    "odds": "odds game.carc --turn 80 --simulate --games 8 --bots hostile.toml --format json",
    "advice": "advise game.carc --turn 80 --games 4 --moves 8 --bots hostile.toml",
    "review": "advise game.carc --turn 6 --review --games 4 --moves 2 --bots hostile.toml",
    "draws": "odds --expansions base --tiles monastery",
    "tiles": "list tiles",
}
SCREENS = [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "light")]
WITHOUT_BOTS = {"game", "draws", "tiles"}

# Each is an expression that lists what is wrong with the page.
RULES = {
    "is wider than the screen": "[document.documentElement.scrollWidth].filter((width) => width > innerWidth)",
    "refers to nothing": """[...document.querySelectorAll('use')].map((use) => use.getAttribute('href'))
        .filter((id) => !document.getElementById(id.slice(1)))""",
    "has no number": "document.body.innerHTML.match(/\\b(nan|inf)\\b/gi) ?? []",
    "has a name as markup": "[...document.querySelectorAll('img, header script')].map((element) => element.outerHTML)",
    "has a label off its card": """[...document.querySelectorAll('.plot text, .rows text')].filter((text) => {
        const own = text.getBoundingClientRect(), card = text.closest('section').getBoundingClientRect();
        return own.width > 0 && (own.left < card.left || own.right > card.right);
    }).map((text) => text.textContent)""",
    "has lines that differ by colour alone": """[...document.querySelectorAll('.plot')].filter((plot) => {
        const looks = [...plot.querySelectorAll('polyline')].map((line) => getComputedStyle(line))
            .map((style) => style.strokeDasharray + style.strokeWidth);
        return new Set(looks).size < looks.length;
    }).map((plot) => plot.firstChild.ariaLabel)""",
}
COLOURS = """[getComputedStyle(document.body).backgroundColor,
    ...['h1', '.setting'].map((text) => getComputedStyle(document.querySelector(text)).color)]"""
SHOWN = """(() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => !one.closest('[hidden]'));
    const titles = shown('.board title').map((title) => title.textContent);
    return {
        tiles: titles.filter((title) => title.includes(' at ')),
        figures: titles.filter((title) => /^p\\d /.test(title)),
        scores: shown('.players b').map((score) => score.textContent).join(' '),
    };
})()"""

# Each label by the cell over which it lies.
HOLES = """Object.fromEntries([...document.querySelectorAll('.board .hole:not([hidden])')].map((hole) => {
    const {e, f} = hole.parentNode.transform.baseVal[0].matrix;
    return [`${e / 100},${f / 100}`, hole.textContent];
}))"""


def luminance(colour: str) -> float:
    red, green, blue = (((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def faults_in_colours(browser: Browser) -> Iterator[str]:
    for scheme in ("dark", "light"):
        browser.use_scheme(scheme)
        ground, *inks = map(luminance, browser.evaluate(COLOURS))
        if (ground < 0.5) != (scheme == "dark"):
            yield f"is not {scheme}"
        if any((max(ground, ink) + 0.05) / (min(ground, ink) + 0.05) < 4.5 for ink in inks):
            yield f"has too little contrast when {scheme}"


def faults_in_page(browser: Browser, page: Path) -> Iterator[str]:
    browser.open(page)
    for fault, rule in RULES.items():
        if found := browser.evaluate(rule):
            yield f"{fault}: {found[:5]}"
    if len(requests := browser.events("Network.requestWillBeSent")) != 1:
        yield f"loads {[request['request']['url'] for request in requests]}"
    for event in browser.events("Log.entryAdded") + browser.events("Runtime.exceptionThrown"):
        yield f"logs {event}"
    answer, text = browser.evaluate("[document.querySelector('h1').textContent, document.body.innerText.trim()]")
    if not answer.endswith(".") or not text.splitlines()[-1].startswith("carcsim "):
        yield "does not open with a sentence and end with a command"
    if page.stem not in WITHOUT_BOTS and HOSTILE_NAME not in text:
        yield "does not show the bot's name as it is"
    yield from faults_in_colours(browser)


def faults_in_stepping(browser: Browser, folder: Path) -> Iterator[str]:
    """The record's own lines say what each frame must show."""
    *turns, _ = re.split(r"expect scores (.*)\n", (folder / "game.carc").read_text())
    browser.open(folder / "game.html")
    browser.evaluate("turn.value = 0; turn.dispatchEvent(new Event('input'))")
    cells: list[str] = []
    for frame, (moves, scores) in enumerate(zip(turns[::2], turns[1::2])):
        cells += re.findall(r"^(?:start \S+|p\d place|p\d abbey) (\S+)", moves, flags=re.M)
        shown = browser.evaluate(SHOWN)
        if shown["scores"] != scores or [tile.partition(" at ")[2] for tile in shown["tiles"]] != cells:
            yield f"frame {frame} does not show the record's tiles and scores"
        for player, place in re.findall(r"^(p\d) deploy small (\S+ field:\S+)", moves, flags=re.M):
            if f"{player} follower, {place}" not in shown["figures"] and frame < len(turns) // 2 - 1:
                yield f"frame {frame} lacks the farmer at {place}"
        browser.evaluate("document.getElementById('forward').click()")
    browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowLeft")
    if len(cells) < 60 or browser.evaluate(SHOWN)["scores"] != turns[-3]:
        yield "the left arrow does not step back from the end"


def faults_in_holes(browser: Browser, folder: Path) -> Iterator[str]:
    holes = json.loads((folder / "odds.out").read_text())["holes"]
    browser.open(folder / "odds.html")
    browser.evaluate("document.getElementsByName('seat')[4].click()")
    shown = browser.evaluate(HOLES)
    for hole in holes:
        label = shown.get("{},{}".format(*hole["cell"]), "")
        percent = re.fullmatch(r"[<>]?(\d+)%(\d+) fit", label)
        if hole["fitting"] == 0 and label.endswith(("dead", "abbey", "bridge")):
            continue
        if not percent or abs(int(percent[1]) - 100 * hole["chance"][4]) > 1 or int(percent[2]) != hole["fitting"]:
            yield f"the hole {hole['cell']} shows {label!r} for p5"
    if not holes:
        yield "the position has no holes to check"


def write_pages(carcsim: str, folder: Path) -> None:
    name = HOSTILE_NAME.replace('"', '\\"')
    (folder / "hostile.toml").write_text(f'name = "{name}"\nbase = "random"\n')
    (folder / "hostile-tuned.toml").write_text(f'name = "{name}"\nbase = "heuristic"\n')
    game = "game --players 6 --bots random --expansions river,inns-cathedrals,count,tunnel,ferries,school"
    (folder / "game.carc").write_bytes(subprocess.check_output([carcsim, *game.split()]))
    for kind, command in COMMANDS.items():
        printed = subprocess.check_output([carcsim, *command.split(), "--html", f"{kind}.html"], cwd=folder)
        (folder / f"{kind}.out").write_bytes(printed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("carcsim", help="the program, by its full path")
    parser.add_argument("--screenshots", type=Path, help="a folder for pictures of each page")
    arguments = parser.parse_args()
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as name, closing(Browser()) as browser:
        folder = Path(name)
        write_pages(arguments.carcsim, folder)
        for kind in COMMANDS:
            faults += (f"{kind} {fault}" for fault in faults_in_page(browser, folder / f"{kind}.html"))
            for width, scheme in SCREENS if arguments.screenshots else []:
                browser.open(folder / f"{kind}.html", width, scheme)
                browser.screenshot(arguments.screenshots / f"{kind}-{width}-{scheme}.png")
        faults += [*faults_in_stepping(browser, folder), *faults_in_holes(browser, folder)]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
