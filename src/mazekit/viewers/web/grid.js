// Paints cells in rows and columns. It asks each pixel for its cell, so a frame costs the same at any size.

import { density } from "./layer.js";
import { mix, SHADES } from "./palette.js";

/** @import { Palette } from "./palette.js" */
/** @import { Grid, Point, View } from "./types.js" */

const BLURRED = 1.5; // pixels to a column; under this, single samples would shimmer
const RULED = 10; // pixels to a cell, from which open ground is ruled like squared paper
const QUARTER = 0x3f3f3f3f; // what is left of each channel after a shift by two

/**
 * The column (or row) under each pixel, or -1.
 * @param {Float32Array} edges
 * @param {number} origin the pixel of 0
 * @param {number} scale
 * @param {number} pixels
 * @param {boolean} sharp whether narrow columns must all show, and equally wide
 */
function underPixels(edges, origin, scale, pixels, sharp) {
  const under = new Int32Array(pixels).fill(-1);
  const last = edges.length - 1;
  const mean = (edges[last] - edges[0]) / last;
  const pixel = (/** @type {number} */ at) => Math.round(origin + at * scale);
  for (let i = 0; i < last; i++) {
    under.fill(i, Math.max(pixel(edges[i]), 0), Math.max(pixel(edges[i + 1]), 0));
  }
  for (let i = 0; sharp && i < last; i++) {
    const width = edges[i + 1] - edges[i];
    if (width > 0.9 * mean) continue;
    const from = pixel(edges[i]);
    const to = from + Math.max(Math.floor(width * scale), 1);
    under.fill(Math.min(i + 1, last - 1), Math.max(from, 0), Math.max(pixel(edges[i + 1]), 0));
    under.fill(i, Math.max(from, 0), Math.max(to, 0));
  }
  return under;
}

export class GridPainter {
  /** @type {ImageData | null} */
  #image = null;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /**
   * @param {number} cell
   * @returns {Point}
   */
  centre(cell) {
    const { xs, ys, first, pitch } = this.grid;
    const [row, column] = [Math.floor((cell - first) / pitch), (cell - first) % pitch];
    return [(xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2];
  }

  /**
   * The cells on view that are large enough to hold a mark.
   * @param {View} view
   */
  *visible({ scale, left, top, width, height }) {
    const { xs, ys, first, pitch } = this.grid;
    const within = (/** @type {Float32Array} */ edges, /** @type {number} */ origin, size = 0) =>
      [...edges.subarray(1).keys()].filter((i) => {
        const [from, to] = [origin + edges[i] * scale, origin + edges[i + 1] * scale];
        return to > 0 && from < size && to - from > scale / 2;
      });
    const columns = within(xs, left, width);
    for (const row of within(ys, top, height)) {
      for (const column of columns) yield first + row * pitch + column;
    }
  }

  /**
   * Paint every cell. The result is how many strokes that took.
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {Palette} palette
   */
  paint(pen, { scale, left, top, width, height }, palette) {
    const { xs, ys, first, pitch } = this.grid;
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    const sharp = (scale * (xs[xs.length - 1] - xs[0])) / (xs.length - 1) >= BLURRED;
    const columns = underPixels(xs, left, scale, width, sharp);
    const rows = underPixels(ys, top, scale, height, sharp);
    const colours = sharp ? palette.pixels : quartered(palette);
    const line = sharp ? sampleLine : blendLine;
    for (let y = 0, at = 0; y < height; y++, at += width) {
      if (rows[y] < 0) pixels.fill(0, at, at + width);
      else if (rows[y] === rows[y - 1]) pixels.copyWithin(at, at - width, at);
      else line(pixels.subarray(at, at + width), columns, first + rows[y] * pitch, pitch, colours, palette);
    }
    pen.putImageData(this.#image, 0, 0);
    if (this.grid.ruled && scale >= RULED * density()) rule(pen, columns, rows, palette.colour("ruling"));
    return 0;
  }
}

/**
 * A faint line wherever the column or the row under the pixels changes.
 * @param {CanvasRenderingContext2D} pen
 * @param {Int32Array} columns
 * @param {Int32Array} rows
 * @param {string} colour
 */
function rule(pen, columns, rows, colour) {
  const inside = (/** @type {number} */ place) => place >= 0;
  const [left, right] = [columns.findIndex(inside), columns.findLastIndex(inside) + 1];
  const [top, bottom] = [rows.findIndex(inside), rows.findLastIndex(inside) + 1];
  pen.fillStyle = pen.strokeStyle = colour;
  pen.strokeRect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1);
  for (let x = left + 1; x < right; x++)
    if (columns[x] !== columns[x - 1]) pen.fillRect(x, top, 1, bottom - top);
  for (let y = top + 1; y < bottom; y++) if (rows[y] !== rows[y - 1]) pen.fillRect(left, y, right - left, 1);
}

/**
 * Colours to be added in fours. Walls fade and visits deepen, or from afar the search would not show.
 * @param {Palette} palette
 */
function quartered(palette) {
  const pixels = palette.pixels.slice();
  const visited = palette.board.stateNames.indexOf("dead-end") * SHADES;
  pixels.fill(mix([palette.colour("dead-end-afar"), 1]), visited, visited + SHADES);
  pixels[palette.wall * SHADES] = mix([palette.colour("floor"), 1], [palette.colour("wall"), 0.5]);
  return pixels.map((pixel) => (pixel >>> 2) & QUARTER);
}

/**
 * @callback LinePainter
 * @param {Uint32Array} line of pixels
 * @param {Int32Array} columns under them
 * @param {number} row its first cell
 * @param {number} pitch
 * @param {Uint32Array} colours
 * @param {Palette} palette
 * @returns {void}
 */

/** @type {LinePainter} */
function sampleLine(line, columns, row, _pitch, colours, { board: { states }, shades }) {
  for (let x = 0; x < line.length; x++) {
    const cell = row + columns[x];
    line[x] = columns[x] < 0 ? 0 : colours[states[cell] * SHADES + shades[cell]];
  }
}

/**
 * Each pixel is the mean of two by two cells, which holds floor and wall in their true shares.
 * @type {LinePainter}
 */
function blendLine(line, columns, row, pitch, quarters, { board: { states }, shades }) {
  for (let x = 0; x < line.length; x++) {
    if (columns[x] < 0) {
      line[x] = 0;
      continue;
    }
    const [above, below] = [row + columns[x], row + columns[x] + pitch];
    line[x] =
      quarters[states[above] * SHADES + shades[above]] +
      quarters[states[above + 1] * SHADES + shades[above + 1]] +
      quarters[states[below] * SHADES + shades[below]] +
      quarters[states[below + 1] * SHADES + shades[below + 1]];
  }
}
