// One canvas of a stage. While the camera moves, a layer that is slow to paint is stretched instead.

import { make } from "./dom.js";

/** @import { View } from "./types.js" */

const HEAVY = 4000; // strokes that take about a frame without a graphics card
const AT_REST = 140; // ms without a move

/** Canvas pixels to a CSS pixel. More than two would cost frames, and not show. */
export const density = () => Math.min(devicePixelRatio, 2);

export class Layer {
  canvas = make("canvas");
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** @type {View | null} what the canvas holds, in its own pixels; null if it is out of date */
  painted = null;
  #strokes = 0;
  #timer = 0;

  /** @param {(pen: CanvasRenderingContext2D, view: View) => number} paint gives its number of strokes */
  constructor(paint) {
    this.paint = paint;
  }

  /** @param {View} view */
  show(view) {
    const old = this.painted;
    const resized = old?.width !== view.width || old.height !== view.height;
    clearTimeout(this.#timer);
    if (!old || resized) return this.#repaint(view);
    const still = old.scale === view.scale && old.left === view.left && old.top === view.top;
    if (!still && this.#strokes < HEAVY) return this.#repaint(view);
    const grown = view.scale / old.scale;
    const [across, down] = [
      (view.left - old.left * grown) / view.width,
      (view.top - old.top * grown) / view.height,
    ];
    this.canvas.style.transform = still ? "" : `translate(${100 * across}%, ${100 * down}%) scale(${grown})`;
    if (!still) this.#timer = setTimeout(() => this.#repaint(view), AT_REST);
  }

  /**
   * Paint a part again, as a small view of its own.
   * @param {number[]} bounds its left, top, right and bottom, in the maze's units
   */
  repaintPart([left, top, right, bottom]) {
    const { pen, painted } = this;
    if (!painted) return;
    const { scale } = painted;
    const [x, y] = [Math.floor(painted.left + left * scale), Math.floor(painted.top + top * scale)];
    const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale) + 1);
    pen.save();
    pen.translate(x, y);
    pen.beginPath();
    pen.rect(0, 0, width, height);
    pen.clip();
    this.paint(pen, { scale, left: painted.left - x, top: painted.top - y, width, height });
    pen.restore();
  }

  /** @param {View} view */
  #repaint(view) {
    const { canvas } = this;
    if (canvas.width !== view.width || canvas.height !== view.height) {
      Object.assign(canvas, { width: view.width, height: view.height });
      canvas.style.width = `${view.width / density()}px`; // not quite the stage's, or each pixel would blur
    }
    canvas.style.transform = "";
    this.painted = view;
    this.#strokes = this.paint(this.pen, view);
  }
}
