// The colour of each cell, read from the style sheet so that it follows light and dark.

/** @import { Board } from "./types.js" */

export const SHADES = 9; // of each state, from the cheapest ground to the costliest
const SEE_THROUGH = ["floor", "dead-end"]; // the states that show their cost

const probe = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/**
 * Layers of colour as one pixel of an ImageData.
 * @param {[colour: string, opacity: number][]} layers
 */
export function mix(...layers) {
  probe.clearRect(0, 0, 1, 1);
  for (const [colour, opacity] of layers) {
    Object.assign(probe, { fillStyle: colour, globalAlpha: opacity });
    probe.fillRect(0, 0, 1, 1);
  }
  return new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer)[0];
}

export class Palette {
  /** @type {Map<string, string>} */
  #named = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.wall = board.stateNames.indexOf("wall");
    this.frontier = board.stateNames.indexOf("frontier");
    this.trail = board.stateNames.indexOf("route");
    this.fault = board.stateNames.indexOf("fault");
    this.pixels = Uint32Array.from({ length: board.stateNames.length * SHADES }, (_, index) => {
      const style = board.stateNames[Math.floor(index / SHADES)];
      const costShare = SEE_THROUGH.includes(style) ? (index % SHADES) / SHADES : 0;
      return mix([this.colour(style), 1], [this.colour("costly"), costShare]);
    });
    this.colours = Array.from(this.pixels, (pixel) => {
      const [red, green, blue] = new Uint8Array(Uint32Array.of(pixel).buffer);
      return `rgb(${red} ${green} ${blue})`;
    });
    this.shades = this.#shades();
  }

  /** @param {string} name */
  colour(name) {
    if (!this.#named.has(name)) {
      // Only a colour that is in use has been chosen from its light and dark forms.
      document.head.style.color = `var(--${name})`;
      this.#named.set(name, getComputedStyle(document.head).color);
    }
    return /** @type {string} */ (this.#named.get(name));
  }

  /**
   * A cell's index into `pixels` and `colours`.
   * @param {number} cell
   */
  of(cell) {
    return this.board.states[cell] * SHADES + this.shades[cell];
  }

  #shades() {
    const { costs, states } = this.board;
    const shades = new Uint8Array(states.length);
    if (!costs) return shades;
    let [cheapest, costliest] = [Infinity, 0];
    for (const cost of costs) {
      if (cost > 0 && cost < cheapest) cheapest = cost;
      if (cost > costliest) costliest = cost;
    }
    // Never on a shorter scale than 1 to 9, so that a brush's shade does not change with the next stroke.
    const span = Math.max(costliest - cheapest, (SHADES - 1) * cheapest);
    for (let cell = 0; cell < costs.length; cell++) {
      if (costs[cell] <= cheapest) continue;
      shades[cell] = Math.ceil(((SHADES - 1) * (costs[cell] - cheapest)) / span);
    }
    return shades;
  }
}
