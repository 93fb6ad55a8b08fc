// A board on the screen: its cells, its walls and route, and the pins that mark its ends.

import { Camera } from "./camera.js";
import { iconButton, make } from "./dom.js";
import { Gestures } from "./gestures.js";
import { GridPainter } from "./grid.js";
import { icon } from "./icons.js";
import { density, Layer } from "./layer.js";
import { SYMBOL_SIZE, drawRoute, drawWalls, drawSymbols } from "./symbols.js";
import { MosaicPainter } from "./mosaic.js";
import { Palette } from "./palette.js";

/** @import { Pen } from "./gestures.js" */
/** @import { Board, Patch, Point, Route, View } from "./types.js" */

const PIN = 0.72; // of a corridor's width
const SMALLEST_PIN = 18; // pixels, so that a large maze never hides its ends
const LARGEST_SHARE = 0.1; // of a small stage, so that the ends never hide the maze
const MAX_GOALS = 200; // that get a pin; the rest still have their colour
const ZOOM_STEP = 1.6;

export class Stage {
  /** @type {Pen | null} without one, a drag pans */
  pen = null;
  /** @type {Int32Array | null} numbers to write on the cells */
  counts = null;
  /** @type {{ board: Board, palette: Palette, painter: GridPainter | MosaicPainter } | null} */
  #shown = null;
  /** @type {Route | null} */
  #route = null;
  /** @type {Map<string, { element: HTMLElement, point: Point }>} */
  #pins = new Map();
  /** @type {ArrayLike<number>[]} cells that changed since the last frame */
  #changed = [];
  /** @type {number[]} tiles that were patched since then */
  #patched = [];
  #size = [0, 0];
  #frame = 0;

  #cells = new Layer((pen, view) => this.#paintCells(pen, view));
  #walls = new Layer((pen, view) => this.#paintOver(pen, view, drawWalls));
  #line = new Layer((pen, view) =>
    this.#paintOver(pen, view, (_pen, _view, palette) => {
      const colour = palette.colour(this.#photo.hidden ? "line" : "line-on-photo");
      return this.#route ? drawRoute(pen, view, this.#route, colour, palette.colour("ink")) : 0;
    }),
  );
  #layers = [this.#cells, this.#walls, this.#line];
  #photo = make("img", { alt: "", draggable: "false", hidden: "" });

  /** @param {Camera} camera */
  constructor(camera = new Camera()) {
    this.camera = camera;
    const canvases = this.#layers.map((layer) => layer.canvas);
    this.#cells.canvas.className = "cells";
    this.surface = make("div", { class: "surface", role: "img" }, this.#photo, ...canvases);
    this.element = make("div", { class: "stage" }, this.surface);
    new Gestures(this);
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.#paint();
    });
    resizes.observe(this.surface);
    const { signal } = this.life;
    signal.addEventListener("abort", () => resizes.disconnect());
    camera.addEventListener("move", () => this.#request(), { signal });
    const recolour = () => this.#shown && this.show(this.#shown.board);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour, { signal });
    document.addEventListener("theme", recolour, { signal });
  }

  /** Aborted when the stage is no longer needed. */
  life = new AbortController();

  /** In CSS pixels. */
  get view() {
    return this.camera.view(this.#size[0], this.#size[1]);
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  pointAt([x, y]) {
    const { scale, left, top } = this.view;
    return [(x - left) / scale, (y - top) / scale];
  }

  /** @param {number} cell */
  centre(cell) {
    return this.#shown?.painter.centre(cell) ?? /** @type {Point} */ ([0, 0]);
  }

  /**
   * @param {Board} board whose `states` are painted as they are at each frame
   * @param {Patch} [patch] all in which it differs from the board on show
   */
  show(board, patch) {
    const { tiles, states, start, goals } = board;
    // One cost can change every shade, and one gap the letters of all the others.
    const local = [board, this.#shown?.board].every((each) => each && !each.costs && !each.signs.length);
    const kept = this.#shown?.board.tiles === tiles ? this.#shown.painter : null;
    const painter =
      kept ?? ("xs" in tiles ? new GridPainter(tiles) : new MosaicPainter(tiles, states.length));
    this.#shown = { board, painter, palette: new Palette(board) };
    this.surface.setAttribute("aria-label", board.words);
    this.element.classList.toggle("counted", Boolean(this.counts));
    this.#walls.canvas.hidden = !board.walls && !board.signs.length;
    for (const name of this.#pins.keys()) if (name.startsWith("goal")) this.pin(name, null);
    goals.slice(0, MAX_GOALS).forEach((goal, number) => this.pin(`goal ${number}`, goal));
    this.pin("start", start);
    if (patch && local) this.#patched = this.#patched.concat(Array.from(patch.tiles));
    else for (const layer of this.#layers) layer.painted = null;
    this.#request();
  }

  /** @param {string | null} address of a picture that lies under the board, and fills its box */
  setPhoto(address) {
    this.#photo.hidden = !address;
    this.element.classList.toggle("photo", Boolean(address));
    if (address && this.#photo.src !== address) this.#photo.src = address;
  }

  /** @param {Route | null} route */
  setRoute(route) {
    this.#line.canvas.hidden = !route;
    // Hiding keeps the line, so that a player can come back to its end at no cost.
    if (route && route !== this.#route) {
      this.#route = route;
      this.#line.painted = null;
    }
    this.#request();
  }

  /** @param {ArrayLike<number>} cells whose states have changed */
  touch(cells) {
    this.#changed.push(cells);
    this.#request();
  }

  /**
   * Put a pin somewhere, or take it away.
   * @param {string} name its first word is its style
   * @param {Point | null} point
   */
  pin(name, point) {
    const element = this.#pins.get(name)?.element ?? this.surface.appendChild(pinFor(name.split(" ")[0]));
    this.#pins.set(name, { element, point: point ?? [0, 0] });
    if (!point) {
      element.remove();
      this.#pins.delete(name);
    }
    this.#request();
  }

  /**
   * Bring a point into view, if it is near the edge or beyond.
   * @param {Point} point
   */
  reveal(point) {
    const { scale, left, top, width, height } = this.view;
    const [across, down] = [(left + point[0] * scale) / width, (top + point[1] * scale) / height];
    const outlying = Math.max(Math.abs(across - 0.5), Math.abs(down - 0.5)) > 0.42;
    if (!outlying || this.camera.zoom === 1) return;
    // As near the middle as it can be without showing more than a margin of empty paper.
    const { box } = this.camera;
    const [x, y] = [width, height].map((side, axis) => {
      const play = Math.max(box[axis + 2] / 2 - (0.45 * side) / scale, 0);
      const middle = box[axis] + box[axis + 2] / 2;
      return Math.min(Math.max(point[axis], middle - play), middle + play);
    });
    this.camera.lookAt([x, y]);
  }

  /** The keys that zoom. */
  keys = {
    "+": () => this.camera.zoomBy(ZOOM_STEP, this.view),
    "=": () => this.camera.zoomBy(ZOOM_STEP, this.view),
    "-": () => this.camera.zoomBy(1 / ZOOM_STEP, this.view),
    0: () => this.camera.fit(),
  };

  /** Buttons that do the same. */
  zoomButtons() {
    return make(
      "div",
      { class: "zoom", role: "group", "aria-label": "Zoom" },
      iconButton("minus", "Zoom out", "-", this.keys["-"]),
      iconButton("fit", "Fit the maze", "0", this.keys[0]),
      iconButton("plus", "Zoom in", "+", this.keys["+"]),
    );
  }

  #request() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  /** Paint now, for a caller that is already in an animation frame. */
  flush() {
    if (this.#frame) this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!this.#shown || !this.#size[0] || !this.#size[1]) return;
    const { view } = this;
    const dense = density();
    const [width, height] = [Math.ceil(view.width * dense), Math.ceil(view.height * dense)];
    const fine = { scale: view.scale * dense, left: view.left * dense, top: view.top * dense, width, height };
    this.#applyPatches();
    this.#applyChanges();
    for (const layer of this.#layers) if (!layer.canvas.hidden) layer.show(fine);
    this.#placePins(view, this.#shown.board);
  }

  #applyPatches() {
    const [tiles, painter] = [this.#patched.splice(0), this.#shown?.painter];
    if (!tiles.length || !(painter instanceof MosaicPainter)) return;
    for (const layer of [this.#cells, this.#walls]) layer.repaintPart(painter.bounds(tiles));
  }

  #applyChanges() {
    const changed = this.#changed.splice(0);
    if (!changed.length || !this.#shown) return;
    const { board, painter } = this.#shown;
    const { pen, painted } = this.#cells;
    const few = changed.reduce((sum, cells) => sum + cells.length, 0) < board.states.length / 8;
    if (painted && few && painter instanceof MosaicPainter) {
      this.#paintCells(pen, painted, new Set(changed.flatMap((cells) => Array.from(cells))));
    } else this.#cells.painted = null;
    if (board.walls?.doors) this.#walls.painted = null;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {Set<number>} [changed]
   */
  #paintCells(pen, view, changed) {
    if (!this.#shown) return 0;
    const { board, painter, palette } = this.#shown;
    const strokes = painter.paint(pen, view, palette, changed);
    if (view.scale * Math.min(board.corridor, 1) >= SYMBOL_SIZE * density()) {
      drawSymbols(
        pen,
        view,
        palette,
        painter.visible(view, changed),
        (cell) => painter.centre(cell),
        this.counts,
      );
    }
    return strokes;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {(pen: CanvasRenderingContext2D, view: View, palette: Palette) => number} paint
   */
  #paintOver(pen, view, paint) {
    pen.clearRect(0, 0, view.width, view.height);
    return this.#shown ? paint(pen, view, this.#shown.palette) : 0;
  }

  /**
   * @param {View} view
   * @param {Board} board
   */
  #placePins({ scale, left, top }, { box, corridor, endSize }) {
    const place = (/** @type {number[]} */ [x, y]) => `${left + x * scale}px ${top + y * scale}px`;
    const smallest = Math.min(SMALLEST_PIN, LARGEST_SHARE * Math.min(...this.#size));
    const across = (share = 1) => `${Math.max(PIN * share * corridor * scale, smallest)}px`;
    this.surface.style.setProperty("--pin", across());
    this.surface.style.setProperty("--end-pin", across(endSize));
    for (const { element, point } of this.#pins.values()) element.style.translate = place(point);
    if (this.#photo.hidden) return;
    Object.assign(this.#photo.style, { translate: place(box), width: `${box[2] * scale}px` });
  }
}

/** @param {string} style */
export function pinFor(style) {
  const picture = { start: "play", goal: "star", bug: "close" }[style];
  return make("span", { class: `pin ${style}` }, ...(picture ? [icon(picture)] : []));
}
