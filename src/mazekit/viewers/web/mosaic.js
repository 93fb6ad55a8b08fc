// Paints cells of any shape, one outline at a time.

import { follow, STROKE } from "./strokes.js";

/** @import { Palette } from "./palette.js" */
/** @import { Board, Mosaic, Point, View } from "./types.js" */

const SHAPELESS = 5; // pixels: a smaller cell is painted as a square
const SHADED = 12; // pixels: between smaller cells, the ground or a ruled line is too narrow to see
const REACH = 1.5; // no cell reaches farther from its centre

/**
 * A whole board, from one that may be only a patch to the board before.
 * @param {Board} board
 * @param {Board} before
 * @returns {Board}
 */
export function patched(board, { tiles, walls }) {
  if (!board.patch || "xs" in tiles) return board;
  const fresh = board.patch.outlines;
  const outlines = tiles.outlines.slice();
  const numbers = outlines.length / tiles.cells.length;
  board.patch.tiles.forEach((tile, at) =>
    outlines.set(fresh.subarray(at * numbers, (at + 1) * numbers), tile * numbers),
  );
  return { ...board, walls, tiles: { ...tiles, outlines } };
}

export class MosaicPainter {
  /**
   * @param {Mosaic} mosaic
   * @param {number} size how many cells the board has, with those that have no outline
   */
  constructor(mosaic, size) {
    this.mosaic = mosaic;
    this.tiles = new Int32Array(size).fill(-1);
    mosaic.cells.forEach((cell, tile) => (this.tiles[cell] = tile));
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  centre(cell) {
    const at = 2 * this.tiles[cell];
    return [this.mosaic.centres[at], this.mosaic.centres[at + 1]];
  }

  /**
   * The left, top, right and bottom of all that lies on these tiles.
   * @param {number[]} tiles
   */
  bounds(tiles) {
    const { centres } = this.mosaic;
    const [xs, ys] = [0, 1].map((axis) =>
      Float32Array.from(tiles, (tile) => centres[2 * tile + axis]).sort(),
    );
    const last = tiles.length - 1;
    return [xs[0] - REACH, ys[0] - REACH, xs[last] + REACH, ys[last] + REACH];
  }

  /**
   * Those of these cells that are on view.
   * @param {View} view
   * @param {Iterable<number>} cells
   */
  *visible({ scale, left, top, width, height }, cells = this.mosaic.cells) {
    const reach = REACH * scale;
    for (const cell of cells) {
      const at = 2 * this.tiles[cell];
      const [x, y] = [left + this.mosaic.centres[at] * scale, top + this.mosaic.centres[at + 1] * scale];
      if (x > -reach && y > -reach && x < width + reach && y < height + reach) yield cell;
    }
  }

  /**
   * Paint every cell, or only those that changed. The result is how many strokes that took.
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {Palette} palette
   * @param {Iterable<number>} [changed]
   */
  paint(pen, view, palette, changed) {
    const { outlines, ruled } = this.mosaic;
    const ground = view.scale >= SHADED ? this.mosaic.ground : null;
    const { states } = palette.board;
    if (!changed) pen.clearRect(0, 0, view.width, view.height);
    // A solid room lies outside the maze's shape, and is left as paper.
    const isPaper = (/** @type {number} */ cell) => !ruled && states[cell] === palette.wall;
    const cells = [...this.visible(view, changed)].filter((cell) => changed || !isPaper(cell));
    const ruling = ruled && view.scale >= SHADED ? palette.colour("ruling") : null;
    pen.lineWidth = 1;
    if (ground && !changed) {
      pen.fillStyle = pen.strokeStyle = palette.colour("ground");
      for (const cell of cells) this.#fill(pen, view, ground, cell);
    }
    let [painted, last] = [0, -1];
    for (const cell of cells) {
      const style = isPaper(cell) ? 0 : palette.of(cell);
      if (!style && !changed && !ground && !ruling) continue;
      if (style !== last) {
        pen.fillStyle = palette.colours[style];
        pen.strokeStyle = ruling ?? palette.colours[style];
      }
      last = style;
      this.#fill(pen, view, outlines, cell);
      painted++;
    }
    return painted;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {Float32Array} outlines
   * @param {number} cell
   */
  #fill(pen, view, outlines, cell) {
    const { scale, left, top } = view;
    if (scale < SHAPELESS) {
      const [x, y] = this.centre(cell);
      const side = Math.ceil(scale);
      return pen.fillRect(
        Math.round(left + (x - 0.5) * scale),
        Math.round(top + (y - 0.5) * scale),
        side,
        side,
      );
    }
    const numbers = outlines.length / this.mosaic.cells.length;
    const first = this.tiles[cell] * numbers;
    pen.beginPath();
    pen.moveTo(left + outlines[first] * scale, top + outlines[first + 1] * scale);
    for (let at = first; at < first + numbers; at += STROKE) follow(pen, outlines, at, view);
    pen.fill();
    pen.stroke(); // or the paper would show in the seams
  }
}
