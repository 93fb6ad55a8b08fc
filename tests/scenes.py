"""Scenes that have misled the picture reader, each made in endless variety from a seed."""

import io
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
from photographs import (
    BLUE,
    FINE,
    GREEN,
    ORANGE,
    PURPLE,
    RED,
    Page,
    Photograph,
    carve,
    open_ends,
    shoot,
)
from PIL import Image, ImageDraw, ImageFilter, ImageOps

BLACK, WHITE, YELLOW = (10, 10, 10), (255, 255, 255), (250, 225, 40)


class Dice:
    """Random choices, with a record of the traits that came up."""

    def __init__(self, seed):
        self.random, self.traits = np.random.default_rng(seed), []
        self.uniform, self.integers = self.random.uniform, self.random.integers

    def chance(self, trait, share):
        self.traits.extend([trait] if self.random.random() < share else [])
        return trait in self.traits

    def pick(self, *choices):
        choice = choices[self.integers(len(choices))]
        self.traits.extend([choice] if isinstance(choice, str) else [])
        return choice


def noise(dice, size, cells):
    """Smooth noise from 0 to 1, with so many cells (across, down)."""
    coarse = Image.fromarray(dice.integers(0, 256, cells[::-1], np.uint8))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))[..., np.newaxis] / 255


def jpeg(picture, quality):
    picture.save(file := io.BytesIO(), "JPEG", quality=int(quality))
    return Image.open(file)


class Sketch:
    """A square maze that is ready to be drawn on a page."""

    def __init__(self, dice, ends, sides=(5, 13), paper=WHITE):
        self.dice, self.kind, (rows, cols) = dice, ends, dice.integers(*sides, 2).tolist()
        self.rooms = carve(dice.random, rows, cols, "square")
        self.doors, self.ends = open_ends(dice.random, self.rooms, ends, rows, cols)
        self.page = Page(rows, cols, int(dice.integers(240, 420) / max(rows, cols)) * FINE, paper)
        self.wall = dice.uniform(max(0.05, 1.5 * FINE / self.page.unit), 0.2)

    def draw(self, ink=BLACK, by_hand=False):
        self.page.walls(self.dice.random, self.rooms, self.doors, ink, self.wall, by_hand)
        self.page.ends(self.kind, self.ends, self.doors, [GREEN, RED], ink, self.wall, self.dice.uniform())

    def shoot(self):
        picture, to_pixels = shoot(self.dice.random, self.dice.chance, self.page)
        route, shape = nx.shortest_path(self.rooms, *self.ends), (self.page.rows, self.page.cols)
        return Photograph(picture, self.rooms, route, self.ends, to_pixels, shape, self.dice.traits)


def on_a_table(seed):
    """A sheet or a board that is little larger than its maze, on a dark table with things on it."""
    dice = Dice(seed)
    sketch = Sketch(dice, dice.pick("gaps", "gaps", "dots"), (4, 11), (235, 232, 225))
    page, size = sketch.page, sketch.page.picture.size
    grain = noise(dice, size, (5, 90)) if dice.chance("wood", 0.5) else noise(dice, size, (4, 4))
    colour = dice.pick((30, 30, 32), (60, 60, 65), (120, 75, 40), (40, 70, 110))
    page.picture.paste(Image.fromarray((colour * (0.55 + 0.6 * grain)).astype(np.uint8)))
    for _ in range(dice.integers(4)):  # other sheets, and strips of tape
        corner = np.array([dice.pick(-6.8, page.rows + 1.8), dice.uniform(-4, page.cols)])
        page.pen.rectangle(
            (*page.at(corner), *page.at(np.add(corner, (5, dice.uniform(0.2, 5))))), page.paper
        )
    margins = dice.uniform(*dice.pick((0.15, 0.4), (0.3, 0.9), (0.2, 1.5)), 4)
    page.pen.rectangle(
        (*page.at(-margins[:2]), *page.at(np.add(margins[2:], (page.rows, page.cols)))), page.paper
    )
    sketch.draw()
    return sketch.shoot()


def on_squared_paper(seed):
    """Drawn by hand, on paper whose lines may be half as dark as the pen's."""
    dice = Dice(seed)
    sketch = Sketch(dice, dice.pick("gaps", "letters", "arrows", "dots"), paper=(245, 243, 235))
    tint = dice.pick((1, 1, 1), (1, 0.8, 0.4), (1, 0.6, 0.9))
    colour = sketch.page.paper * (1 - np.multiply(tint, dice.uniform(0.15, 0.5)))
    sketch.page.rule(tuple(colour.astype(int).tolist()), dice.pick(1, 1, 0.5, 0.5, 1 / 3, 0.77))
    sketch.draw(dice.pick(BLACK, (25, 30, 110), (70, 70, 75)), dice.chance("by hand", 0.7))
    return sketch.shoot()


def plugged(seed):
    """Arrows, words and cartoons that stand in the gaps or lean on the outer wall."""
    dice = Dice(seed)
    sketch = Sketch(dice, "gaps", (7, 18))
    page, kind = sketch.page, dice.pick("arrow", "arrow", "word", "word", "cartoon")
    sketch.draw()
    for (room, step), word, sense in zip(sketch.doors, ("START", "FINISH"), (1, -1), strict=True):
        out, side = np.array(step), np.array(step[::-1])
        gap, colour = np.add(room, 0.5) + out / 2, dice.pick(BLACK, BLACK, RED, BLUE)
        if kind == "arrow":
            length, head = dice.uniform(1, 2.2), dice.uniform(0.25, 0.6)
            inner = gap + out * dice.uniform(-0.5, 0.2)
            tip, tail = (inner, inner + out * length)[::sense]
            neck = tip + sense * out * 1.3 * head
            page.line([neck, tail], colour, head * dice.uniform(0.3, 0.9))
            page.pen.polygon([page.at(at) for at in (tip, neck + side * head, neck - side * head)], colour)
        elif kind == "word":
            size = dice.uniform(0.5, 0.8)
            away = size * (0.4 if step[0] else 1.6) + dice.uniform(0, 0.25)
            page.text(gap + out * away, word, colour, size)
        else:
            for _ in range(5):
                centre = gap + out * dice.uniform(0.7, 1.6) + side * dice.uniform(-0.7, 0.7)
                fill = dice.pick(WHITE, ORANGE, (150, 100, 60), BLACK)
                page.pen.circle(page.at(centre), dice.uniform(0.3, 0.65) * page.unit, fill, BLACK, 3)
    return sketch.shoot()


def signposted(seed):
    """A green dot and a red dot in a closed maze, with outlined arrows that lean on its wall beside them."""
    dice = Dice(seed)
    sketch = Sketch(dice, "dots", (7, 14))
    page = sketch.page
    sketch.draw()
    for row, col in sketch.ends:
        out = np.array([1 if 2 * row >= page.rows else -1, 0])
        tip, length = np.array([page.rows * (out[0] > 0), col + 0.5]), dice.uniform(1, 1.6)
        half = (0, 0), (0.5, 0.45), (0.5, 0.2), (1, 0.2)
        outline = [*half, *((along, -aside) for along, aside in half[::-1])]
        corners = [page.at(tip + length * (out * along + (0, aside))) for along, aside in outline]
        page.pen.polygon(corners, dice.pick(GREEN, RED))
        page.pen.line(corners, BLACK, round(sketch.wall * page.unit), "curve")
    return sketch.shoot()


def raised(seed):
    """Pale walls that stand on dark, rough ground, seen from above, so that their shaded sides show."""
    dice = Dice(seed)
    sketch = Sketch(dice, "gaps", (6, 11), WHITE)
    page, size, width = sketch.page, sketch.page.picture.size, dice.uniform(0.3, 0.45)
    page.walls(dice.random, sketch.rooms, sketch.doors, (0, 0, 0), width, False)
    plan = ImageOps.invert(page.picture.convert("L"))
    ground = dice.pick((70, 100, 40), (90, 70, 50), (60, 70, 100))
    rough = 0.6 + 0.8 * noise(dice, size, (size[0] // 6, size[1] // 6))
    page.picture.paste(Image.fromarray((ground * rough).astype(np.uint8)))
    shade = dice.uniform(0.4, 0.8) * (0.7 + 0.6 * noise(dice, size, (6, 6)))
    sides = Image.fromarray((np.array([215, 180, 160]) * shade).astype(np.uint8))
    for inset in np.linspace(dice.uniform(0.03, 0.07), 0, 10):  # from the walls' feet to their tops
        border = np.multiply(size, inset)
        layer = plan.transform(size, Image.Transform.EXTENT, (*-border, *(size + border)))
        page.picture.paste(sides if inset else (215, 180, 160), mask=layer)
    photo = sketch.shoot()
    corners = [photo.pixel((row, col)) for row in (-1.5, page.rows + 0.5) for col in (-1.5, page.cols + 0.5)]
    (top, left), (bottom, right) = np.min(corners, axis=0).tolist(), np.max(corners, axis=0).tolist()
    shift = np.array([[1, 0, -top], [0, 1, -left], [0, 0, 1]])
    return replace(
        photo, picture=photo.picture.crop((left, top, right, bottom)), to_pixels=shift @ photo.to_pixels
    )


def lettered(seed):
    """A maze with no gaps, or with one, whose ends are letters or shapes in the walls' own ink."""
    dice = Dice(seed)
    sketch = Sketch(dice, dice.pick("dots", "dots", "gap and dot"))
    page, signs = sketch.page, dice.pick(("S", "E"), ("A", "B"), ("S", "F"), ("o", "x"))
    page.walls(dice.random, sketch.rooms, sketch.doors, BLACK, sketch.wall, dice.chance("by hand", 0.4))
    for room, sign in list(zip(sketch.ends, signs, strict=True))[len(sketch.doors) :]:
        page.text(np.add(room, 0.5), sign, BLACK, dice.uniform(0.5, 0.7))
    return sketch.shoot()


def _ring_rooms(count, hub, middle):
    """The centre of each room of a round maze, and the rooms beside each short piece of wall."""
    sides = defaultdict(list)

    def point(radius, turn):
        return tuple(middle + (hub + radius) * np.array([np.sin(turn), np.cos(turn)]))

    # Each ring is cut into 96 slivers, and the rooms are runs of them.
    slivers, centres = np.linspace(0, 2 * np.pi, 97), {"hub": point(-hub, 0)}
    for ring in range(count):
        span = 12 if ring + hub < 2.5 else 6 if ring + hub < 5 else 3
        for at in range(96):
            room = ring, at // span
            centres[room] = point(ring + 0.5, (at // span + 0.5) * span * slivers[1])
            for radius in ring, ring + 1:
                sides[point(radius, slivers[at]), point(radius, slivers[at + 1])].append(room)
            if at % span == 0:
                spoke = point(ring, slivers[at]), point(ring + 1, slivers[at])
                sides[spoke] += room, (ring, (at - 1) % 96 // span)
            if ring == 0:
                sides[point(0, slivers[at]), point(0, slivers[at + 1])].append("hub")
    return centres, sides


def rings(seed):
    """A round maze. Its outer wall may touch no other, as a frame would not."""
    dice = Dice(seed)
    count, hub = int(dice.integers(3, 8)), dice.uniform(0.7, 1.8)
    page = Page(*[int(2 * (count + hub)) + 1] * 2, int(dice.integers(14, 28)) * FINE, WHITE)

    centres, sides = _ring_rooms(count, hub, page.rows / 2)
    loose = dice.chance("loose outer wall", 0.5)
    graph = nx.Graph(tuple(pair) for pair in sides.values() if len(pair) == 2)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = (
            2 if "hub" in edge else dice.uniform() - 0.3 * (edge[0][0] == edge[1][0])
        )
    outer = [edge for edge in graph.edges if edge[0][0] == edge[1][0] == count - 1]
    nx.set_edge_attributes(graph, dict.fromkeys(outer if loose else [], -1), "weight")
    rooms, start = nx.minimum_spanning_tree(graph), outer[dice.integers(len(outer))][0]
    rooms.add_edges_from(outer if loose else [])
    kind, width = dice.pick("gap", "gap", "dots", "gap and dot"), dice.uniform(0.07, 0.25)
    for side, pair in sides.items():
        if not (rooms.has_edge(pair[0], pair[-1]) or (pair == [start] and kind != "dots")):
            page.line(side, BLACK, width)
            for end in side:
                page.pen.circle(page.at(end), width * page.unit / 2 - 0.5, BLACK)
    for room, colour in [(start, GREEN), ("hub", RED)][{"dots": 0, "gap and dot": 1, "gap": 2}[kind] :]:
        page.pen.circle(page.at(centres[room]), 0.3 * page.unit, colour)
    page.decorate(dice.random, dice.chance, BLACK)
    picture, to_pixels = shoot(dice.random, dice.chance, page)
    routes = [
        [tuple(np.subtract(centres[room], 0.5)) for room in route]
        for route in nx.all_simple_paths(rooms, start, "hub")
    ]
    steps = [[at for pair in pairwise(route) for at in np.linspace(*pair, 3)] for route in routes]
    ends = routes[0][0], routes[0][-1]
    return Photograph(picture, rooms, steps[0], ends, to_pixels, (count, count), dice.traits, steps[1:], 1.3)


def tiles(seed, solvable=True):
    """Filled cells with seams or grid lines between them, as a program or a spreadsheet draws them."""
    dice = Dice(seed)
    rows, cols = dice.integers(3, 13, 2).tolist()
    tree, walls = carve(dice.random, rows, cols, "square"), np.ones((2 * rows + 1, 2 * cols + 1), bool)
    for one, other in tree.edges:
        for cell in np.multiply(one, 2), np.add(one, other), np.multiply(other, 2):
            walls[tuple(cell + 1)] = False
    kind = dice.pick("colours", "colours", "colours", "gaps", "dots", "letters")
    ends = [(1, 2 * int(dice.integers(cols)) + 1), (2 * rows - 1, 2 * int(dice.integers(cols)) + 1)]
    if kind == "gaps":
        ends = [(0, ends[0][1]), (2 * rows, ends[1][1])]
        walls[tuple(np.transpose(ends))] = False
    elif dice.chance("no outer wall", 0.35):
        walls, ends = walls[1:-1, 1:-1], [(row - 1, col - 1) for row, col in ends]
    cells = nx.grid_2d_graph(*walls.shape).subgraph(map(tuple, np.argwhere(~walls).tolist()))
    route = nx.shortest_path(cells, *ends)
    walls[route[len(route) // 2]] = not solvable
    wall, floor = dice.pick(
        *[(BLACK, WHITE)] * 4, ((60, 60, 70), (225, 225, 215)), ((20, 40, 140), WHITE), ((128,) * 3, WHITE)
    )
    line = dice.pick(floor, wall, (128, 128, 128), (190, 190, 190), BLACK)
    pitch = int(dice.integers(300, 700) / max(walls.shape))
    seam, margin = max(int(pitch * dice.uniform(0.02, 0.16)), 1), dice.pick(0, 0, 7, 40)
    picture = Image.new("RGB", tuple(np.array(walls.shape[::-1]) * pitch + seam), line)
    pen, colours = ImageDraw.Draw(picture), dice.pick((GREEN, RED), (BLUE, YELLOW), (ORANGE, PURPLE))
    for cell in np.ndindex(walls.shape):
        y, x = np.multiply(cell, pitch) + seam
        box, colour = (x, y, x + pitch - seam - 1, y + pitch - seam - 1), colours[cell == ends[1]]
        pen.rectangle(box, colour if cell in ends and kind == "colours" else wall if walls[cell] else floor)
        middle = x + (pitch - seam) / 2, y + (pitch - seam) / 2
        if cell in ends and kind == "dots":
            pen.circle(middle, 0.33 * pitch, colour)
        elif cell in ends and kind == "letters":
            pen.text(middle, "SE"[cell == ends[1]], BLACK, anchor="mm", font_size=0.7 * pitch)
    picture = ImageOps.expand(picture, margin, dice.pick(WHITE, (240, 240, 240)))
    if margin > 20:
        ImageDraw.Draw(picture).text((margin, 8), "Breadth-first search", BLACK, font_size=16)
    zoom = dice.uniform(0.7, 1.4) if dice.chance("resized", 0.4) else 1
    picture = picture.resize(np.rint(np.multiply(picture.size, zoom)).astype(int).tolist())
    picture = jpeg(picture, dice.integers(60, 95)) if dice.chance("jpeg", 0.4) else picture
    corner = margin + seam / 2
    to_pixels = np.array([[pitch, 0, corner], [0, pitch, corner], [0, 0, 1 / zoom]])
    return Photograph(picture, cells, route * solvable, tuple(ends), to_pixels, walls.shape, dice.traits)


def field(seed, line):
    """Scattered obstacles on a grid with lines, in tiles of 20 pixels, with a blue end and a yellow one."""
    walls = np.random.default_rng(seed).random((12, 16)) < 0.22
    walls[:2, :2] = walls[-2:, -2:] = False
    colours = np.where(walls[..., np.newaxis], BLACK, WHITE)
    colours[0, 0], colours[-1, -1] = BLUE, YELLOW
    pixels = colours.astype(np.uint8).repeat(20, 0).repeat(20, 1)
    pixels[::20] = pixels[:, ::20] = line
    return walls, Image.fromarray(pixels)


def printed(seed):
    """A maze that a program drew: in lines or blocks, either way round, and often resized."""
    dice = Dice(seed)
    rows, cols = dice.integers(4, 26, 2).tolist()
    rooms, kind = carve(dice.random, rows, cols, "square"), dice.pick("gaps", "gaps", "gaps", "dots")
    doors, ends = open_ends(dice.random, rooms, kind, rows, cols)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = False
    for one, other in [*rooms.edges, *((room, np.add(room, step)) for room, step in doors)]:
        walls[tuple(np.add(one, other) + 1)] = False
    corridor = int(dice.integers(6, 8 + 400 // max(rows, cols)))
    wall = max(round(corridor * dice.pick(0, 0.1, 0.2, 0.4, 0.7, 1, 1)), 1)
    ink, paper = dice.pick(*[(BLACK, WHITE)] * 5, (WHITE, BLACK), (BLUE, BLACK), ((90,) * 3, (250, 240, 200)))
    sizes = [np.resize([wall, corridor], side) for side in walls.shape]
    pixels = np.where(walls[..., np.newaxis], ink, paper).repeat(sizes[0], 0).repeat(sizes[1], 1)
    margin, pitch = dice.pick(0, 2, 15, 60), wall + corridor
    picture = ImageOps.expand(Image.fromarray(pixels.astype(np.uint8)), margin, paper)
    pen, corner = ImageDraw.Draw(picture), margin + wall / 2
    for room, colour in zip(ends * (kind == "dots"), (GREEN, RED), strict=False):
        pen.circle((corner + np.add(room[::-1], 0.5) * pitch - 0.5).tolist(), 0.35 * corridor, colour)
    if margin > 50:
        pen.text((margin, 14), f"{rows} by {cols} orthogonal maze", ink, font_size=16)
        pen.rectangle((4, 4, picture.width - 5, picture.height - 5), None, ink, dice.chance("border", 0.5))
    zoom = dice.uniform(0.75, 1.8) if dice.chance("resized", 0.6) else 1
    picture = picture.resize(np.rint(np.multiply(picture.size, zoom)).astype(int).tolist())
    picture = jpeg(picture, dice.integers(50, 95)) if dice.chance("jpeg", 0.5) else picture
    to_pixels = np.array([[pitch, 0, corner], [0, pitch, corner], [0, 0, 1 / zoom]])
    dice.traits.append(f"wall {wall} of {ink}, corridor {corridor}, margin {margin}")
    return Photograph(
        picture, rooms, nx.shortest_path(rooms, *ends), ends, to_pixels, (rows, cols), dice.traits
    )


def without_ends(seed):
    """A closed maze that shows no ends, with the things that a robot's arena or a sketch has about it."""
    dice = Dice(seed)
    sketch = Sketch(dice, "dots", (3, 10), (235, 232, 225))
    page, size = sketch.page, np.array([sketch.page.rows, sketch.page.cols])
    if dice.chance("board", 0.5):
        page.picture.paste(dice.pick((30, 30, 32), (70, 70, 75), (120, 75, 40)), (0, 0, *page.picture.size))
        margins = dice.uniform(0, dice.pick(0.05, 0.3, 1), 4)
        page.pen.rectangle((*page.at(-margins[:2]), *page.at(margins[2:] + size)), page.paper)
    page.walls(
        dice.random, sketch.rooms, [], dice.pick(BLACK, BLUE), sketch.wall, dice.chance("by hand", 0.4)
    )
    if dice.chance("tape", 0.4):  # on two corners, or on all four
        colour = dice.pick(RED, GREEN, YELLOW, ORANGE)
        for corner in np.array([(0, 0), (1, 1), (0, 1), (1, 0)])[: dice.pick(2, 4)] * size:
            page.pen.circle(page.at(corner), dice.uniform(0.2, 0.45) * page.unit, colour)
    for _ in range(dice.pick(0, 0, 1, 2)):  # glare, or a joint between two boards
        spot = dice.pick(0, size[0]), dice.uniform(0, size[1])
        page.pen.circle(page.at(spot), dice.uniform(0.1, 0.2) * page.unit, page.paper)
    return sketch.shoot()


def no_maze(seed):
    """A flower, a carpet, a page of text, a table of figures or a landscape."""
    dice = Dice(seed)
    size = tuple(dice.integers(500, 1100, 2).tolist())
    kind = ("flower", "carpet", "text", "table", "landscape")[seed % 5]
    picture = Image.new("RGB", size, WHITE)
    pen = ImageDraw.Draw(picture)
    if kind in ("text", "table"):
        height = int(dice.integers(11, 30))
        for y in range(40, size[1] - 60, int(1.5 * height)):
            words = ("".join(dice.random.choice(list("etaoinshrdlucmS"), n)) for n in dice.integers(2, 9, 40))
            pen.text((40, y), " ".join(words), BLACK, font_size=height)
            if kind == "table":
                pen.line((0, y - 2, size[0], y - 2), BLACK)
                pen.line((4 * y, 0, 4 * y, size[1]), BLACK)
    else:
        scales = (60, 150) if kind == "carpet" else (3, 8, 20, 60)
        field = np.mean([noise(dice, size, (cells, cells)) for cells in scales], axis=0)
        picture.paste(Image.fromarray((field * dice.integers(90, 255, 3)).astype(np.uint8)))
    if kind == "flower":
        for radius in np.linspace(0.35, 0.05, 120) * min(size):
            turn, shade = dice.uniform(0, 7), dice.uniform(0.6, 1)
            centre = np.divide(size, 2) + radius * np.array([np.cos(turn), np.sin(turn)])
            pen.circle(
                centre.tolist(), 0.06 * min(size), (int(250 * shade), int(130 * shade), 60), (90, 20, 0), 2
            )
    return jpeg(picture.filter(ImageFilter.GaussianBlur(0.6)), 85)


SCENES = on_a_table, on_squared_paper, plugged, signposted, lettered, rings, tiles, printed
