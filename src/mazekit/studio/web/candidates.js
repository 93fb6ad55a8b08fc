// Buttons on a photo, at the places that may be its ends.

import { make } from "../../viewers/web/dom.js";

/** @import { Stage } from "../../viewers/web/stage.js" */
/** @import { Point } from "../../viewers/web/types.js" */

const RADIUS = 15; // pixels, of a button

export class Candidates {
  /** @type {{ button: HTMLElement, point: Point }[]} */
  #shown = [];
  /** @type {Point[]} */
  #pins = [];
  #layer = make("div", { id: "candidates" });

  /**
   * @param {Stage} stage
   * @param {(point: Point) => void} choose
   */
  constructor(stage, choose) {
    this.stage = stage;
    this.choose = choose;
    stage.element.append(this.#layer);
    stage.camera.addEventListener("move", () => this.#place());
    new ResizeObserver(() => this.#place()).observe(stage.surface);
  }

  /**
   * @param {[x: number, y: number, kind: string][]} candidates
   * @param {string} end the one that a click would set
   * @param {Point[]} pins of the ends that are set, which no button may cover
   */
  show(candidates, end, pins) {
    this.#pins = pins;
    this.#shown = candidates.map(([x, y, kind], at) => {
      const label = `${at + 1}: put the ${end} at ${kind}`;
      const button = make("button", { type: "button", "aria-label": label, title: label }, `${at + 1}`);
      button.addEventListener("click", () => this.choose([x, y]));
      return { button, point: [x, y] };
    });
    this.#layer.replaceChildren(...this.#shown.map(({ button }) => button));
    this.#place();
  }

  #place() {
    const { scale, left, top } = this.stage.view;
    for (const { button, point } of this.#shown) {
      button.hidden = this.#pins.some(([x, y]) => Math.hypot(x - point[0], y - point[1]) * scale < RADIUS);
      button.style.translate = `${left + point[0] * scale}px ${top + point[1] * scale}px`;
    }
  }
}
