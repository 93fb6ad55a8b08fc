// The Edit screen: the tools, the route that follows them, and how the file was read.

import { figure, find, make } from "../../viewers/web/dom.js";
import { Stage } from "../../viewers/web/stage.js";
import { Brush } from "./brush.js";
import { suggestionButtons, wallButtons } from "./suggestions.js";
import { lookUp } from "./screens.js";

/** @import { Desk } from "./desk.js" */
/** @import { Opener } from "./opener.js" */
/** @import { Options } from "./types.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  move: "Drag an end to move it, or pick a tool and draw. The route follows.",
  wall: "Click or drag to draw walls.",
  passage: "Click or drag through walls to open them.",
  stairs: "Click a room to build stairs there, or to take them away.",
  cost: "Paint ground that is slow to cross. A cost of 1 clears it.",
  start: "Click where the maze starts.",
  goal: "Click where the maze ends.",
};

const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
const element = (/** @type {string} */ id) => find(id, HTMLElement);

/** @param {[string, string][]} pairs */
const terms = (pairs) =>
  pairs.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value)));

export class EditScreen {
  stage = new Stage();
  #tools = [...element("tools").querySelectorAll("input")];
  /** @type {string | null} */
  #photo = null;
  /** The end that the user is being asked for. */
  #wanted = "";

  /**
   * @param {Desk} desk
   * @param {Opener} opener
   */
  constructor(desk, opener) {
    this.desk = desk;
    this.opener = opener;
    this.brush = new Brush(desk, this.stage, () => ({
      tool: this.#tool === "goal" && input("more-goals").checked ? "another-goal" : this.#tool,
      cost: input("cost").valueAsNumber || 1,
    }));
    this.stage.pen = this.brush;
    this.stage.surface.tabIndex = 0;
    element("edit-footer").before(this.stage.element);
    element("edit-footer").append(this.stage.zoomButtons());
    element("tools").addEventListener("change", () => this.#choose(this.#tool));
    element("undo").addEventListener("click", () => desk.undo());
    element("redo").addEventListener("click", () => desk.redo());
    input("diagonal").addEventListener("change", () => desk.allowDiagonals(input("diagonal").checked));
    input("show-route").addEventListener("change", () => this.#changed());
    input("show-seen").addEventListener("change", () => this.#choose(this.#tool));
    desk.addEventListener("open", () => this.#opened());
    desk.addEventListener("change", () => this.#changed());
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const nudge = (/** @type {number} */ right, /** @type {number} */ down) => () =>
      this.brush.nudge([right, down], event.shiftKey);
    const keys = {
      ...this.stage.keys,
      v: () => this.#choose("move"),
      w: () => this.#choose("wall"),
      p: () => this.#choose("passage"),
      t: () => this.desk.held?.solved.stairs && this.#choose("stairs"),
      c: () => this.#choose("cost"),
      s: () => this.#choose("start"),
      g: () => this.#choose("goal"),
      ArrowLeft: nudge(-1, 0),
      ArrowRight: nudge(1, 0),
      ArrowUp: nudge(0, -1),
      ArrowDown: nudge(0, 1),
      " ": () => this.brush.press(),
      Enter: () => this.brush.press(),
    };
    return lookUp(keys, event);
  }

  get #tool() {
    return this.#tools.find((tool) => tool.checked)?.value ?? "move";
  }

  /** @param {string} name */
  #choose(name) {
    for (const tool of this.#tools) tool.checked = tool.value === name;
    element("advice").textContent = ADVICE[name];
    element("advice").classList.toggle("asking", name === this.#wanted);
    element("cost-choice").hidden = name !== "cost";
    element("goal-choice").hidden = name !== "goal" || name === this.#wanted;
    this.stage.element.dataset.tool = name;
    const drawing = ["wall", "passage", "cost"].includes(name);
    this.stage.element.classList.toggle("seen", drawing || input("show-seen").checked);
  }

  #opened() {
    if (!this.desk.held) return;
    const { origin, solved } = this.desk.held;
    if (this.#photo) URL.revokeObjectURL(this.#photo);
    this.#photo = origin.photo && URL.createObjectURL(new Blob([/** @type {BlobPart} */ (origin.photo)]));
    this.stage.setPhoto(this.#photo);
    this.stage.camera.fit(solved.board.box);
    element("seen-choice").hidden = !origin.photo;
    element("diagonal-choice").hidden = !solved.diagonals;
    element("stairs-tool").hidden = !solved.stairs;
    element("maze-words").textContent = solved.board.words;
    this.#wanted = "";
    this.#choose("move");

    const { reading, files, options } = origin;
    element("reading").hidden = !reading;
    if (!reading) return;
    const reread = (/** @type {Options} */ more) => this.opener.read(files, { ...options, ...more });
    element("facts").replaceChildren(...terms(reading.facts));
    element("notes").replaceChildren(...reading.notes.map((note) => make("li", {}, note)));
    element("other-readings").replaceChildren(...suggestionButtons(reading.others, reread));
    element("other-walls").replaceChildren(...wallButtons(reading.symbols, options.wall, reread));
  }

  #changed() {
    const { held, canUndo, canRedo } = this.desk;
    if (!held) return;
    const { board, route, result, figures } = held.solved;
    if (`${board.box}` !== `${this.stage.camera.box}`) this.stage.camera.fit(board.box);
    this.stage.show(board, board.patch);
    this.stage.setRoute(input("show-route").checked ? route : null);
    element("result").textContent = result;
    element("result").classList.toggle("none", !route);
    element("figures").replaceChildren(...terms(figures.map(([name, value]) => [name, figure(value)])));
    input("diagonal").checked = held.work.diagonal;
    find("undo", HTMLButtonElement).disabled = !canUndo;
    find("redo", HTMLButtonElement).disabled = !canRedo;

    const wanted = !board.start ? "start" : !board.goals.length ? "goal" : "";
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#choose(wanted || "move");
  }
}
