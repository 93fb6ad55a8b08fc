"""Every screen gives the maze its space at every size, and passes axe-core's checks of accessibility."""

import os
from pathlib import Path

import pytest
from browsing import DESKTOP, settle
from studio_pages import as_json, begin, choose, press

import mazekit

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SMALL_PHONE = {"width": 320, "height": 568}
SIZES = (320, 568), (375, 553), (568, 320), (760, 768), (1024, 768), (1280, 800)
MEASURE = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
    const seen = ({ width, top, bottom }) => width * (Math.min(bottom, innerHeight) - Math.max(top, 0));
    const controls = boxes(".toolbar :is(label, button), .bar :is(a, button), #pad button");
    return {
        share: boxes(".surface").reduce((sum, box) => sum + seen(box), 0) / (innerWidth * innerHeight),
        outside: controls.filter((box) => box.right > innerWidth || box.bottom > innerHeight).length,
        width: document.documentElement.scrollWidth,
    };
}"""


def test_the_maze_gets_the_space(visit, tmp_path):
    page = visit(reduced_motion="reduce")
    begin(page, as_json(mazekit.generate(3, 3, seed=1, floors=2), tmp_path), "floors.json")
    press(page, "c 3")
    for name in "Depth-first", "Greedy":
        page.click(f"#searches >> text={name}")
    faults = []
    for key, least in ("2", 0.38), ("3", 0.22), ("4", 0.38), ("5", 0.3):
        press(page, key)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            settle(page)
            found = page.evaluate(MEASURE)
            if found["share"] < least or found["outside"] or found["width"] > width:
                faults.append((key, width, height, found))
    assert faults == []


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (SMALL_PHONE, "dark")], ids=["desk", "phone"]
)
def test_axe_finds_nothing_on_any_screen(visit, viewport, scheme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("MAZEKIT_SKIP_NOTHING") else pytest.skip)("needs npm ci")
    page, faults = visit(viewport=viewport, color_scheme=scheme, reduced_motion="reduce"), []
    page.evaluate(AXE.read_text("utf-8"))

    def check(place):
        settle(page)
        found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        faults.extend((place, rule["id"], node["target"]) for rule in found for node in rule["nodes"])

    begin(page)
    for key in "c34":
        press(page, key)
        check(key)
    press(page, "d d d d s s")
    check("won")
    for keys in "?", "Control+s":
        press(page, keys)
        check(keys)
        press(page, "Escape")
    choose(page, "1,1,1,1\n1,0,0,1\n1,0,0\n1,0,0,1\n1,1,1,1\n", "short.csv")
    check("open")
    page.click("#fix-text")
    check("text")
    press(page, "Escape")
    page.click("nav >> text=Make")
    check("make")
    page.check("#kind-book")
    page.locator("#design details").evaluate_all("all => all.forEach((part) => (part.open = true))")
    page.check("[name=cover]")
    check("book")
    assert faults == []
