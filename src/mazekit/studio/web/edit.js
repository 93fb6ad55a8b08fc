// The Edit screen: the tools, the route that follows them, and how the file was read.

import { figure, find, make } from "../../viewers/web/dom.js";
import { Stage } from "../../viewers/web/stage.js";
import { Brush } from "./brush.js";
import { Candidates } from "./candidates.js";
import { problemWith } from "./forms.js";
import { toast } from "./toasts.js";
import { suggestionButtons, wallButtons } from "./suggestions.js";
import { lookUp } from "./screens.js";

/** @import { Editor } from "./editor.js" */
/** @import { Opener } from "./opener.js" */
/** @import { Options, View } from "./types.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  move: "Drag an end, or pick a tool and draw.",
  wall: "Click or drag to draw walls.",
  passage: "Click or drag to open walls.",
  stairs: "Click a room to build or remove stairs.",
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
  /** @type {{ bytes: Uint8Array, address: string } | null} */
  #photo = null;
  /** The end that the user is being asked for. */
  #wanted = "";

  /**
   * @param {Editor} editor
   * @param {Opener} opener
   */
  constructor(editor, opener) {
    this.editor = editor;
    this.opener = opener;
    this.brush = new Brush(editor, this.stage, () => this.#settings());
    this.candidates = new Candidates(this.stage, (point) => this.brush.click(point, { tool: this.#wanted }));
    this.stage.pen = this.brush;
    this.stage.surface.tabIndex = 0;
    element("edit-footer").before(this.stage.element);
    element("edit-footer").append(this.stage.zoomButtons());
    element("tools").addEventListener("change", () => this.#choose(this.#tool));
    element("undo").addEventListener("click", () => editor.undo());
    element("redo").addEventListener("click", () => editor.redo());
    input("diagonal").addEventListener("change", () => editor.allowDiagonals(input("diagonal").checked));
    input("show-route").addEventListener("change", () => this.#changed());
    input("show-seen").addEventListener("change", () => this.#choose(this.#tool));
    editor.addEventListener("open", () => this.#opened());
    editor.addEventListener("change", () => this.#changed());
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
      t: () =>
        this.editor.current?.view.stairs ? this.#choose("stairs") : toast("This maze has no stairs."),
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

  #settings() {
    const tool = this.#tool === "goal" && input("more-goals").checked ? "another-goal" : this.#tool;
    if (tool !== "cost") return { tool };
    const problem = problemWith(input("cost"));
    if (problem) toast(problem);
    return problem ? null : { tool, cost: input("cost").valueAsNumber };
  }

  /** @param {string} name */
  #choose(name) {
    for (const tool of this.#tools) tool.checked = tool.value === name;
    const numbered = name === this.#wanted && this.editor.current?.view.reading?.candidates?.length;
    element("advice").textContent = numbered ? `Choose the ${name}: a number, or any place.` : ADVICE[name];
    element("advice").classList.toggle("asking", name === this.#wanted);
    element("cost-choice").hidden = name !== "cost";
    element("goal-choice").hidden = name !== "goal" || name === this.#wanted;
    this.stage.element.dataset.tool = name;
    const drawing = ["wall", "passage", "cost"].includes(name);
    this.stage.element.classList.toggle("seen", drawing || input("show-seen").checked);
  }

  #opened() {
    if (!this.editor.current) return;
    this.stage.camera.fit(this.editor.current.view.board.box);
    this.#wanted = "";
    this.#choose("move");
  }

  #changed() {
    const { current, canUndo, canRedo } = this.editor;
    if (!current) return;
    const { view, source } = current;
    const { board, route, result, figures } = view;
    if (`${board.box}` !== `${this.stage.camera.box}`) this.stage.camera.fit(board.box);
    this.#showPhoto(view.onPhoto ? source.photo : null);
    this.stage.show(board, board.patch);
    this.stage.setRoute(input("show-route").checked ? route : null);
    element("result").textContent = result;
    element("result").classList.toggle("none", !route);
    element("figures").replaceChildren(...terms(figures.map(([name, value]) => [name, figure(value)])));
    element("maze-words").textContent = board.words;
    element("stairs-tool").hidden = !view.stairs;
    element("diagonal-choice").hidden = view.diagonal === null;
    input("diagonal").checked = Boolean(view.diagonal);
    find("undo", HTMLButtonElement).disabled = !canUndo;
    find("redo", HTMLButtonElement).disabled = !canRedo;
    this.#showReading(view);

    const wanted = !board.start ? "start" : !board.goals.length ? "goal" : "";
    this.candidates.show(
      (wanted && view.reading?.candidates) || [],
      wanted,
      board.start ? [board.start] : board.goals,
    );
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#choose(wanted || "move");
  }

  /** @param {Uint8Array | null} bytes */
  #showPhoto(bytes) {
    if (bytes && bytes !== this.#photo?.bytes) {
      if (this.#photo) URL.revokeObjectURL(this.#photo.address);
      this.#photo = { bytes, address: URL.createObjectURL(new Blob([/** @type {BlobPart} */ (bytes)])) };
    }
    this.stage.setPhoto(bytes && this.#photo && this.#photo.address);
    element("seen-choice").hidden = !bytes;
  }

  /** @param {View} view */
  #showReading({ reading, options }) {
    element("reading").hidden = !reading;
    if (!reading) return;
    // Another page of a file is another maze, on which the edits to this one have no place.
    const reread = (/** @type {Options} */ changes) =>
      "page" in changes
        ? this.opener.read({
            files: this.editor.current?.source.files ?? [],
            options: { ...options, ends: null, ...changes },
          })
        : this.editor.reread(changes);
    element("facts").replaceChildren(...terms(reading.facts));
    element("notes").replaceChildren(...reading.notes.map((note) => make("li", {}, note)));
    element("other-readings").replaceChildren(...suggestionButtons(reading.others, reread));
    element("other-walls").replaceChildren(...wallButtons(reading.symbols, options.wall, reread));
  }
}
