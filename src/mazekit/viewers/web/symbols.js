// What is written on cells and over them, so that nothing is told by colour alone.

import { density } from "./layer.js";
import { draw } from "./strokes.js";

/** @import { Palette } from "./palette.js" */
/** @import { Point, Route, Sign, View } from "./types.js" */

export const SYMBOL_SIZE = 6; // pixels to a cell, from which it can hold a mark
export const LEGIBLE = 13; // and a number
const CRUMB = 0.08; // of a cell: half the width of a dot on the mouse's trail
const DIAMOND = [
  [0.24, 0],
  [0, 0.24],
  [-0.24, 0],
  [0, -0.24],
];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size
 */
function setType(pen, size) {
  Object.assign(pen, {
    font: `600 ${size}px Inter, system-ui, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
}

/**
 * The frontier's diamonds, the trail's crumbs, a fault's cross, and each cell's count or cost.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Palette} palette
 * @param {Iterable<number>} cells
 * @param {(cell: number) => Point} centre
 * @param {Int32Array | null} counts
 */
export function drawSymbols(pen, { scale, left, top }, palette, cells, centre, counts) {
  const { states, corridor } = palette.board;
  const size = scale * corridor;
  const numbers = size >= LEGIBLE * density() ? (counts ?? palette.board.costs) : null;
  setType(pen, size * (counts ? 0.62 : 0.45));
  for (const cell of cells) {
    const state = states[cell];
    const numbered = numbers?.[cell] && (counts || (palette.shades[cell] && state !== palette.wall));
    if (!numbered && state !== palette.frontier && state !== palette.fault && state !== palette.trail)
      continue;
    const point = centre(cell);
    const [x, y] = [left + point[0] * scale, top + point[1] * scale];
    pen.fillStyle = palette.colour(state === palette.frontier ? "on-frontier" : "ink");
    if (state === palette.fault) {
      pen.fillText("✕", x, y);
    } else if (state === palette.frontier) {
      pen.beginPath();
      for (const [right, down] of DIAMOND) pen.lineTo(x + right * size, y + down * size);
      pen.fill();
    } else if (!numbered) {
      pen.fillStyle = palette.colour("line");
      pen.fillRect(x - size * CRUMB, y - size * CRUMB, 2 * size * CRUMB, 2 * size * CRUMB);
    } else if (numbers) {
      pen.fillText(String(Number(numbers[cell].toPrecision(3))), x, y + size * 0.03, size * 0.9);
    }
  }
}

/**
 * Walls that are lines, and signs. The result is how many strokes that took.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Palette} palette
 */
export function drawWalls(pen, view, palette) {
  const { walls, states, signs } = palette.board;
  pen.strokeStyle = pen.fillStyle = palette.colour("wall");
  for (const sign of signs) drawSign(pen, view, sign);
  if (!walls) return 0;
  const { doors, whenOpen } = walls;
  Object.assign(pen, { lineWidth: walls.width * view.scale, lineCap: "round", lineJoin: "round" });
  if (!doors || !whenOpen) return draw(pen, walls.strokes, view);
  return draw(pen, walls.strokes, view, (i) => (states[doors[i]] !== palette.wall) === Boolean(whenOpen[i]));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Sign} sign
 */
function drawSign(pen, { scale, left, top }, { x, y, kind, text, height }) {
  const arrow = { up: "▲", down: "▼" }[kind];
  setType(pen, scale * (arrow ? 0.42 : height));
  pen.fillText(arrow ?? text, left + x * scale, top + y * scale);
}

/**
 * A route's line. The result is how many strokes that took.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Route} route
 * @param {string} colour
 * @param {string} ink for the triangles that show where it leaves for another floor
 */
export function drawRoute(pen, view, { strokes, width, clearings, climbs }, colour, ink) {
  const thinnest = 1.5 * density();
  const tiny = width * view.scale < thinnest; // round ends would not show, and cost much
  Object.assign(pen, {
    strokeStyle: colour,
    lineWidth: Math.max(width * view.scale, thinnest),
    lineCap: tiny ? "butt" : "round",
    lineJoin: tiny ? "bevel" : "round",
  });
  const drawn = draw(pen, strokes, view);
  pen.globalCompositeOperation = "destination-out";
  for (const clearing of tiny ? [] : clearings) {
    pen.lineWidth = clearing.width * view.scale;
    draw(pen, clearing.strokes, view);
  }
  pen.globalCompositeOperation = "source-over";
  for (const climb of climbs) {
    Object.assign(pen, { strokeStyle: ink, lineWidth: climb.width * view.scale });
    draw(pen, climb.strokes, view);
  }
  return drawn;
}
