// Strokes of a tool, by pointer or by keys. The server works out which cells or walls they touch.

import { toast } from "./toasts.js";

/** @import { Stage } from "../../viewers/web/stage.js" */
/** @import { Point } from "../../viewers/web/types.js" */
/** @import { Editor, Gesture } from "./editor.js" */

const TOGGLES = ["another-goal", "stairs"]; // tools that would undo their own work if they were dragged
const GRAB = 14; // pixels: so near an end, the Move tool drags it

/** @typedef {{ tool: string, cost?: number, goal?: number }} Tool with its settings */

/**
 * @param {Tool} tool
 * @param {Point} last
 */
const newStroke = (tool, last) => ({ tool, last, unsent: [], gesture: { changed: false, refusal: null } });

export class Brush {
  /** @type {{ tool: Tool, gesture: Gesture, last: Point, unsent: Point[] } | null} */
  #stroke = null;
  /** @type {Point | null} the keyboard's place */
  #cursor = null;

  /**
   * @param {Editor} editor
   * @param {Stage} stage
   * @param {() => Tool | null} settings the chosen tool, or nothing if it cannot be used
   */
  constructor(editor, stage, settings) {
    this.editor = editor;
    this.stage = stage;
    this.settings = settings;
    editor.addEventListener("open", () => this.#putCursor(null));
    document.addEventListener("keyup", (event) => event.key === "Shift" && this.#cursor && this.up());
  }

  /**
   * Begin a stroke, unless the drag should pan.
   * @param {Point} point
   */
  down(point) {
    this.#putCursor(null);
    const tool = this.settings();
    const chosen = tool?.tool === "move" ? this.#endAt(point) : tool;
    if (chosen) this.#begin(chosen, point);
    return Boolean(chosen);
  }

  /** @param {Point} point */
  move(point) {
    const stroke = this.#stroke;
    if (!stroke || `${point}` === `${stroke.last}`) return;
    if (TOGGLES.includes(stroke.tool.tool)) return;
    if (!stroke.unsent.length) stroke.unsent.push(stroke.last);
    this.#send(point);
  }

  up() {
    if (this.#stroke) this.editor.finish(this.#stroke.gesture);
    this.#stroke = null;
  }

  /**
   * Move the keyboard's cursor, and draw along the way if asked.
   * @param {Point} heading
   * @param {boolean} drawing
   */
  nudge([right, down], drawing) {
    const view = this.editor.current?.view;
    if (!view) return;
    const [left, top, width, height] = view.board.box;
    const from = this.#cursor ??
      view.board.start ?? [Math.floor(width / 2) + 0.5, Math.floor(height / 2) + 0.5];
    // From afar a key covers several cells, so that crossing a large maze does not take all day.
    const pace = Math.max(view.pace, Math.floor(GRAB / 2 / this.stage.view.scale));
    /** @type {Point} */
    const to = [
      Math.min(Math.max(from[0] + right * pace, left), left + width),
      Math.min(Math.max(from[1] + down * pace, top), top + height),
    ];
    const tool = drawing ? this.settings() : null;
    if (!tool || tool.tool === "move") this.up();
    else this.#stroke ??= newStroke(tool, from);
    this.move(to);
    this.#putCursor(to);
    this.stage.reveal(to);
  }

  /** Use the tool where the keyboard's cursor is. */
  press() {
    if (this.#cursor) this.click(this.#cursor);
    else this.nudge([0, 0], false);
  }

  /**
   * @param {Point} point
   * @param {Tool | null} tool
   */
  click(point, tool = this.settings()) {
    if (tool?.tool === "move") toast("Choose a tool first: Move changes only the view.");
    else if (tool) this.#begin(tool, point);
    this.up();
  }

  /**
   * @param {Tool} tool
   * @param {Point} point
   */
  #begin(tool, point) {
    this.#stroke = newStroke(tool, point);
    this.#send(point);
  }

  /** @param {Point} point */
  #send(point) {
    const stroke = this.#stroke;
    if (!stroke) return;
    stroke.last = point;
    stroke.unsent.push(point);
    const next = () => (stroke.unsent.length ? { ...stroke.tool, points: stroke.unsent.splice(0) } : null);
    this.editor.edit(next, stroke.gesture);
  }

  /** @param {Point} point */
  #endAt([x, y]) {
    const board = this.editor.current?.view.board;
    const reach = Math.max(GRAB / this.stage.view.scale, 0.5);
    const distances = [board?.start, ...(board?.goals ?? [])].map((end) =>
      end ? Math.hypot(end[0] - x, end[1] - y) : Infinity,
    );
    const nearest = distances.indexOf(Math.min(...distances));
    if (distances[nearest] >= reach) return null;
    return nearest ? { tool: "goal", goal: nearest - 1 } : { tool: "start" };
  }

  /** @param {Point | null} point */
  #putCursor(point) {
    this.#cursor = point;
    this.stage.pin("cursor", point);
  }
}
