"""Mazes as people have them: drawn in many ways, put on a page, and photographed badly. All from a seed."""

import io
from dataclasses import dataclass

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mazekit import MazeError, read, solve

STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)
GREEN, RED, BLUE, ORANGE, PURPLE = (20, 180, 50), (225, 30, 30), (30, 60, 230), (250, 150, 0), (170, 30, 200)
ON_LIGHT = [(10, 10, 10)] * 4 + [(110, 110, 115), (20, 20, 110), (130, 60, 20), (20, 110, 50), (200, 40, 40)]
PAPERS = [(255, 255, 255)] * 3 + [(245, 240, 220), (240, 210, 160), (200, 220, 250)]
ON_DARK, BOARDS = [(250, 250, 250), (250, 230, 90), (120, 220, 250)], [(5, 5, 5), (30, 60, 50), (20, 20, 80)]
ENDS = "gaps", "gaps", "arrows", "letters", "dots", "dots", "gap and dot", "centre", "porches"
MARGIN = 3  # rooms of paper round the maze
FINE = 2  # it is drawn so many times larger, for smooth edges


@dataclass
class Photograph:
    picture: Image.Image
    rooms: nx.Graph
    route: list  # the rooms of the only route, or none
    ends: tuple  # in rooms
    to_pixels: np.ndarray  # the homography from (row, col) in rooms
    shape: tuple
    traits: list
    other_routes: list = ()  # in a maze with a loop
    slack: float = 0.75  # rooms: how far a right route may be from their centres

    def pixel(self, room):
        row, col, scale = self.to_pixels @ (room[0] + 0.5, room[1] + 0.5, 1)
        return int(row / scale), int(col / scale)

    def is_right(self, path):
        """Whether a route in pixels joins the two ends, and keeps to the rooms of the true route."""
        if not (len(path) and self.route):
            return len(path) == len(self.route)
        points = np.linalg.inv(self.to_pixels) @ np.vstack([np.transpose(path) + 0.5, np.ones(len(path))])
        return any(
            self._follows((points[:2] / points[2]).T, route) for route in (self.route, *self.other_routes)
        )

    def _follows(self, points, route):
        centres = np.add(route, 0.5)
        away = np.abs(points[:, np.newaxis] - centres).max(axis=2)
        joins = min(max(away[0, 0], away[-1, -1]), max(away[0, -1], away[-1, 0])) < 2
        middle = np.minimum(away[:, 0], away[:, -1]) > 2
        far_from_ends = np.abs(centres - centres[[0, -1], np.newaxis]).max(axis=2).min(axis=0) > 1
        visited = away.min(axis=0)[far_from_ends] < self.slack
        return bool(joins and (away[middle].min(axis=1) < self.slack).all() and visited.all())


def verdict(photo, **ends):
    try:
        path = solve(read(photo.picture, **ends)).path
    except MazeError:
        return "refused"
    return "right" if photo.is_right(path) else "wrong"


def photograph(seed, *, size=None, pitch=None, ends=None, solvable=True, square=False):
    random, traits = np.random.default_rng(seed), []

    def chance(trait, share):
        traits.extend([trait] if random.random() < share else [])
        return trait in traits

    def pick(choices):
        return choices[random.integers(len(choices))]

    ends = ends or pick(ENDS)
    rows, cols = size or random.integers(7 if ends == "centre" else 5, 13, 2).tolist()
    pitch = pitch or int(random.integers(14, 30))
    outline = "square" if square or ends == "centre" else pick(["square"] * 4 + ["round", "notched"])
    traits += [ends, outline]
    rooms = carve(random, rows, cols, outline)
    doors, (start, goal) = open_ends(random, rooms, ends, rows, cols)
    route = nx.shortest_path(rooms, start, goal)
    if not solvable:
        rooms.remove_edge(*route[len(route) // 2 - 1 : len(route) // 2 + 1])
    dark = chance("light on dark", 0.12)
    ink, paper = (pick(ON_DARK), pick(BOARDS)) if dark else (pick(ON_LIGHT), pick(PAPERS))
    thick = not dark and ends in ("gaps", "dots") and chance("thick", 0.2)
    wall = random.uniform(0.3, 0.5) if thick else random.uniform(max(0.05, 1.3 / pitch), 0.2)
    page = Page(rows, cols, pitch * FINE, paper)
    if not dark and chance("squared paper", 0.1):
        page.rule(tuple(int(0.87 * channel) for channel in paper), random.uniform(0.5, 1.2))
    page.walls(random, rooms, doors, ink, wall, not thick and chance("by hand", 0.25))
    colours = [colour for colour in (GREEN, RED, BLUE, ORANGE, PURPLE) if _differs(colour, ink, paper)]
    page.ends(ends, (start, goal), doors, random.permutation(colours).tolist(), ink, wall, random.random())
    page.decorate(random, chance, ink if dark else (0, 0, 0))
    picture, to_pixels = shoot(random, chance, page)
    route = route if solvable else []
    return Photograph(picture, rooms, route, (start, goal), to_pixels, (rows, cols), traits)


def _differs(colour, *others):
    return all(
        np.corrcoef(colour, np.add(other, (0, 0.01, 0)))[0, 1] < 0.6 or np.ptp(other) < 70 for other in others
    )


def carve(random, rows, cols, outline):
    grid = nx.grid_2d_graph(rows, cols)
    for row, col in list(grid):
        beyond = np.hypot((row + 0.5) / rows - 0.5, (col + 0.5) / cols - 0.5) > 0.52
        if (outline == "round" and beyond) or (outline == "notched" and row < rows // 2 and col > cols // 2):
            grid.remove_node((row, col))
    for edge in grid.edges:
        grid.edges[edge]["weight"] = random.random()
    if random.random() < 0.5:
        return nx.minimum_spanning_tree(grid)
    return nx.Graph(nx.dfs_edges(nx.Graph(sorted(grid.edges, key=lambda edge: grid.edges[edge]["weight"]))))


def open_ends(random, rooms, ends, rows, cols):
    """The gaps in the outer wall, each as a room and the step out of it, and the two ends."""
    axis = int(random.integers(2))
    sides = []
    for step, extreme in zip(STEPS[2 * axis :], (min, max), strict=False):
        line = extreme(room[axis] for room in rooms)
        edge = sorted(room for room in rooms if room[axis] == line)
        edge = edge[1:-1] or edge if ends == "porches" else edge
        sides.append((edge[random.integers(len(edge))], step))
    if ends == "centre":
        court = nx.grid_2d_graph(*(range(side // 2 - 1, (side + 3) // 2) for side in (rows, cols)))
        nx.set_edge_attributes(rooms, 1, "weight")
        rooms.add_edges_from(court.edges, weight=0)
        rooms.remove_edges_from(nx.difference(rooms, nx.minimum_spanning_tree(rooms)).edges)
        rooms.add_edges_from(court.edges)
        return sides[:1], (sides[0][0], (rows // 2, cols // 2))
    return sides[: {"dots": 0, "gap and dot": 1}.get(ends, 2)], (sides[0][0], sides[1][0])


class Page:
    """A sheet to draw on, in (row, col) of rooms."""

    def __init__(self, rows, cols, unit, paper):
        self.rows, self.cols, self.unit, self.paper = rows, cols, unit, paper
        self.picture = Image.new("RGB", ((cols + 2 * MARGIN) * unit, (rows + 2 * MARGIN) * unit), paper)
        self.pen = ImageDraw.Draw(self.picture)

    def at(self, point):
        return (point[1] + MARGIN) * self.unit, (point[0] + MARGIN) * self.unit

    def line(self, points, colour, width):
        self.pen.line([self.at(point) for point in points], colour, max(round(width * self.unit), 1))

    def text(self, point, words, colour, size):
        self.pen.text(self.at(point), words, colour, anchor="mm", font_size=size * self.unit, stroke_width=1)

    def rule(self, colour, spacing):
        for place in np.arange(-MARGIN, 20, spacing):
            self.line([(place, -MARGIN), (place, 20)], colour, 0.04)
            self.line([(-MARGIN, place), (20, place)], colour, 0.04)

    def walls(self, random, rooms, doors, ink, width, by_hand):
        shaken = random.normal(0, 0.04 * by_hand, (self.rows + 1, self.cols + 1, 2))
        for room, step in ((room, step) for room in rooms for step in STEPS):
            other = room[0] + step[0], room[1] + step[1]
            if rooms.has_edge(room, other) or (room, step) in doors or (other in rooms and other < room):
                continue
            first = np.maximum(room, other)
            last = first + np.abs(step[::-1])
            first, last = first + shaken[tuple(first)], last + shaken[tuple(last)]
            along = last - first
            short = random.uniform(0.1, 0.2) + width / 2 if by_hand and random.random() < 0.06 else -width / 2
            self.line([first - along * width / 2, last - along * short], ink, width)

    def ends(self, kind, ends, doors, colours, ink, wall, luck):
        for room, colour in list(zip(ends, colours, strict=False))[
            {"dots": 0, "gap and dot": 1}.get(kind, 2) :
        ]:
            self.pen.circle(
                self.at(np.add(room, 0.5)), (0.25 + luck / 4) * (1 - wall) * self.unit, tuple(colour)
            )
        for (room, step), letter, colour in zip(doors, "SE", colours, strict=False):
            out, side, colour = np.array(step), np.array(step[::-1]), ink if luck < 0.5 else tuple(colour)
            gap = np.add(room, 0.5) + out / 2
            if kind == "letters":
                self.text(gap + out * (luck % 0.25) * 3, letter, colour, 0.6)
            elif kind == "arrows":
                tip = gap + out * (luck % 0.25 * 3 - 0.3)
                self.line([tip + out * 0.3, tip + out * 1.2], colour, 0.1)
                head = tip, tip + out * 0.4 + side / 5, tip + out * 0.4 - side / 5
                self.pen.polygon([self.at(point) for point in head], colour)
            elif kind == "porches":
                turns = np.linspace(0, np.pi, 9)
                self.line([gap + side * np.cos(a) / 2 + out * np.sin(a) * 0.9 for a in turns], ink, wall)

    def decorate(self, random, chance, ink):
        rows, cols = self.rows, self.cols
        if chance("title", 0.5):
            self.text(
                (-1.9, cols / 2), "Find the way!", [ink, RED, BLUE][random.integers(3)], min(cols / 8, 1)
            )
        if chance("ornaments", 0.25):
            for col, colour in (-1, GREEN), (cols + 1, RED):
                self.pen.circle(self.at((-1.8, col)), 0.4 * self.unit, colour)
        if chance("border", 0.35):
            out = random.uniform(2.5, 2.8)
            corners = *self.at((-out, -out)), *self.at((rows + out, cols + out))
            self.pen.rectangle(corners, outline=ink, width=int(random.integers(2, 8)))
        if chance("clip art", 0.3):
            centre = np.array([rows + 1.7, random.uniform(0, cols)])
            for _ in range(7):
                place, radius = centre + random.uniform(-1, 1, 2) * (0.25, 1.2), random.uniform(0.2, 0.45)
                fill = [self.paper, ORANGE, GREEN][random.integers(3)]
                self.pen.circle(self.at(place), radius * self.unit, fill, ink, 3)


def _homography(sources, targets):
    rows = []
    for (y, x), (v, u) in zip(sources, targets, strict=True):
        rows += [[y, x, 1, 0, 0, 0, -v * y, -v * x], [0, 0, 0, y, x, 1, -u * y, -u * x]]
    return np.append(np.linalg.solve(rows, np.reshape(targets, -1)), 1).reshape(3, 3)


def shoot(random, chance, page):
    """The page as a camera or a scanner gives it, and the homography from rooms to its pixels."""
    size = np.array(page.picture.size[::-1], float)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * size
    seen = corners - size / 2
    if chance("tilt", 0.7):
        angle = np.radians(random.uniform(-1, 1) * random.choice([2, 2, 8, 25]))
        seen = seen @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    if chance("perspective", 0.45):
        seen += random.uniform(-0.09, 0.09, (4, 2)) * size
    table = tuple(random.integers(10, 150, 3).tolist()) if chance("table", 0.25) else page.paper
    seen += 0.04 * size - seen.min(axis=0)
    height, width = ((seen.max(axis=0) + 0.04 * size) // FINE * FINE).astype(int).tolist()
    back = _homography(seen[:, ::-1], corners[:, ::-1]).reshape(-1)[:8].tolist()
    picture = page.picture.transform(
        (width, height), Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR, fillcolor=table
    ).reduce(FINE)
    if chance("blur", 0.5):
        picture = picture.filter(ImageFilter.GaussianBlur(random.uniform(0.015, 0.05) * page.unit / FINE))
    picture = _lit(random, chance, picture)
    if chance("jpeg", 0.7):
        picture.save(file := io.BytesIO(), "JPEG", quality=int(random.integers(30, 92)))
        picture = Image.open(file)
    return picture, _homography(corners / page.unit - MARGIN, seen / FINE)


def _lit(random, chance, picture):
    down, across = (np.linspace(-1, 1, side, dtype=np.float32) for side in picture.size[::-1])
    down, light = down[:, np.newaxis], np.ones(picture.size[::-1], np.float32)
    slope = down * np.cos(angle := random.uniform(0, 7)) + across * np.sin(angle)
    if chance("dimmed", 0.4):
        light *= 1 - random.uniform(0.2, 0.65) * (slope - slope.min()) / np.ptp(slope)
    elif chance("shadow", 0.4):
        edge = (slope - random.uniform(-0.5, 0.5)) / random.uniform(0.01, 0.2)
        light *= 1 - random.uniform(0.2, 0.55) * (1 + np.tanh(edge)) / 2
    if chance("vignette", 0.3):
        light *= 1 - random.uniform(0.1, 0.25) * (down**2 + across**2)
    pixels = np.asarray(picture) * light[..., np.newaxis]
    if chance("grain", 0.5):
        pixels += random.uniform(1, 6) * random.standard_normal((*light.shape, 1), np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
