// Which part of a maze is on view. Stages that share a camera move together.

/** @import { Box, Point, View } from "./types.js" */

const WIDEST_CELL = 160; // pixels: zooming in stops here, unless the whole maze fits at a larger size
const MARGIN = 12; // pixels round a fitted maze, for the pins on its edge
const MARGIN_SHARE = 0.05; // of a small stage, whose pins are small too

export class Camera extends EventTarget {
  /** @type {Box} */
  box = [0, 0, 1, 1];
  zoom = 1; // 1 fits the whole maze
  x = 0.5;
  y = 0.5;

  /**
   * Look at the whole of a box.
   * @param {Box} box
   */
  fit(box = this.box) {
    this.box = box;
    this.zoom = 1;
    this.lookAt([box[0] + box[2] / 2, box[1] + box[3] / 2]);
  }

  /** @param {Point} point */
  lookAt([x, y]) {
    const [left, top, width, height] = this.box;
    this.x = Math.min(Math.max(x, left), left + width);
    this.y = Math.min(Math.max(y, top), top + height);
    this.dispatchEvent(new Event("move"));
  }

  /**
   * Zoom about a point of the maze, which stays where it is on the screen.
   * @param {number} factor
   * @param {View} view
   * @param {Point} about
   */
  zoomBy(factor, view, about = [this.x, this.y]) {
    const closest = Math.max((this.zoom * WIDEST_CELL) / view.scale, 1);
    const zoom = Math.min(this.zoom * factor, closest);
    if (zoom <= 1) return this.fit();
    const kept = this.zoom / zoom;
    this.zoom = zoom;
    this.lookAt([about[0] + (this.x - about[0]) * kept, about[1] + (this.y - about[1]) * kept]);
  }

  /**
   * How the maze falls on a stage of this size.
   * @param {number} width
   * @param {number} height
   * @returns {View}
   */
  view(width, height) {
    const room = (/** @type {number} */ side) =>
      Math.max(side - 2 * Math.min(MARGIN, side * MARGIN_SHARE), 1);
    const scale = this.zoom * Math.min(room(width) / this.box[2], room(height) / this.box[3]);
    return { scale, left: width / 2 - this.x * scale, top: height / 2 - this.y * scale, width, height };
  }
}
