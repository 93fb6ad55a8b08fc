// The Play screen: walk the maze by keys, buttons or a finger.

import { count, figure, find } from "../../viewers/web/dom.js";
import { Stage } from "../../viewers/web/stage.js";
import { whyNot } from "./refusal.js";
import { current, lookUp } from "./screens.js";
import { ask, coalesced } from "./server.js";
import { toast } from "./toasts.js";
import { Walker } from "./walker.js";

/** @import { Point } from "../../viewers/web/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Exit, Graph } from "./walker.js" */

const HINT = 6; // moves
const PLAYABLE = 16; // pixels to a room; a larger maze is zoomed in to this
const ADVICE = "Lead the mouse to the star: use the arrow keys, or drag it along.";
const FOLLOW = "This way: follow the dots.";
const ROUNDING = 1e-6; // the share by which two sums of the same costs may differ

/** @type {Record<string, Point>} */
const HEADINGS = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  w: [0, -1],
  s: [0, 1],
  a: [-1, 0],
  d: [1, 0],
  q: [-1, -1],
  e: [1, -1],
  z: [-1, 1],
  c: [1, 1],
};

const element = (/** @type {string} */ id) => find(id, HTMLElement);

export class PlayScreen {
  stage = new Stage();
  /** @type {Walker | null} */
  walker = null;
  #states = new Uint8Array();
  /** What a reload must not lose: the maze, each room that was entered, and how many hints were taken. */
  #game = { maze: "", rooms: /** @type {number[]} */ ([]), hints: 0 };
  /** @type {number[]} the rooms of a hint that are still ahead */
  #hinted = [];
  /** @type {Point} how far the wrapped edges that this drag has crossed have carried the mouse from the pointer */
  #carried = [0, 0];
  #stale = true;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.stage.pen = {
      down: (point) => {
        this.#carried = [0, 0];
        this.#lead(point);
        return true;
      },
      move: (point) => this.#lead(point),
      up: () => this.#follow(),
    };
    this.stage.surface.tabIndex = 0;
    element("play-footer").before(this.stage.element);
    element("play-footer").append(this.stage.zoomButtons());
    element("hint").addEventListener("click", () => this.#hint());
    element("again").addEventListener("click", () => this.#startAgain());
    element("won-again").addEventListener("click", () => this.#restart());
    element("stairs-up").addEventListener("click", () => this.#climb("up"));
    element("stairs-down").addEventListener("click", () => this.#climb("down"));
    for (const button of element("pad").querySelectorAll("button")) {
      button.addEventListener("click", () => this.#walk(HEADINGS[button.dataset.key ?? ""]));
    }
    addEventListener(
      "pagehide",
      () => this.#game.maze && sessionStorage.setItem("game", JSON.stringify(this.#game)),
    );
    editor.addEventListener("change", () => {
      this.#stale = true;
      if (current === "play") this.enter();
    });
  }

  enter() {
    if (this.#stale) this.#load();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const walks = Object.entries(HEADINGS).map(([key, heading]) => [key, () => this.#walk(heading)]);
    const keys = {
      ...this.stage.keys,
      ...Object.fromEntries(walks),
      h: () => this.#hint(),
      r: () => this.#startAgain(),
      PageUp: () => this.#climb("up"),
      PageDown: () => this.#climb("down"),
    };
    return lookUp(keys, event);
  }

  #load = coalesced(async () => {
    if (!this.editor.current) return;
    const { document } = this.editor.current.view;
    const refusal = element("play-refusal");
    this.#stale = false;
    this.walker = null;
    try {
      /** @type {Graph} */
      const graph = await ask("play", { document });
      const digest = `${new Uint32Array(await crypto.subtle.digest("SHA-256", document.slice()))}`;
      const kept = JSON.parse(sessionStorage.getItem("game") ?? "{}");
      const { rooms, hints } = [this.#game, kept].find((game) => game.maze === digest) ?? {
        rooms: [],
        hints: 0,
      };
      this.#game.maze = digest;
      this.#replay(graph, rooms, hints);
    } catch (error) {
      this.#stale = true;
      refusal.replaceChildren(...whyNot(error));
    }
    refusal.hidden = Boolean(this.walker);
    element("play-board").hidden = element("pad").hidden = !this.walker;
    requestAnimationFrame(() => requestAnimationFrame(() => this.#zoomIn()));
  });

  /** Give up a game, which can be taken back while the maze stays the same. */
  #startAgain() {
    const [graph, { rooms, hints }] = [this.walker?.graph, this.#game];
    this.#restart();
    if (!graph || !rooms.length) return;
    const undo = () => graph === this.walker?.graph && this.#replay(graph, rooms, hints);
    toast("You are back at the start.", ["Undo", undo]);
  }

  /**
   * @param {Graph} graph
   * @param {number[]} rooms
   * @param {number} hints
   */
  #replay(graph, rooms, hints) {
    this.#restart(graph, hints);
    for (const room of rooms) this.#enter(room);
    this.#tell();
    this.#follow();
  }

  /** @param {Graph} [graph] */
  #restart(graph = this.walker?.graph, hints = 0) {
    if (!graph) return;
    if (graph !== this.walker?.graph) this.stage.camera.fit(graph.board.box);
    this.walker = new Walker(graph);
    this.#game = { ...this.#game, rooms: [], hints };
    this.#hinted = [];
    this.#states = graph.board.states.slice();
    this.stage.show({ ...graph.board, states: this.#states });
    this.#tell();
    this.#follow();
  }

  /** Come close enough to a large maze to see its passages. */
  #zoomIn() {
    const { camera, view } = this.stage;
    if (!this.walker || view.scale >= PLAYABLE / 2) return;
    camera.zoomBy(PLAYABLE / view.scale, view);
    this.#follow();
  }

  /** @param {number} room */
  #centre(room) {
    return this.stage.centre(this.walker?.graph.cells[room] ?? 0);
  }

  /** @param {Point} heading */
  #walk(heading) {
    this.#try(this.walker?.towards(heading) ?? -1, "There is a wall that way.");
  }

  /** @param {"up" | "down"} way */
  #climb(way) {
    const stairs = this.walker?.graph.stairs;
    this.#try((stairs && this.walker?.beyond(stairs[way])) ?? -1, `No stairs lead ${way} from here.`);
  }

  /**
   * @param {number} room or -1
   * @param {string} whyNot
   */
  #try(room, whyNot) {
    this.#enter(room);
    this.#tell(room < 0 ? whyNot : undefined);
    this.#follow();
  }

  /**
   * Walk towards a pointer for as long as each step comes nearer to it.
   * @param {Point} pointer
   */
  #lead(pointer) {
    const { walker } = this;
    const distance = (/** @type {Point} */ [x, y]) =>
      Math.hypot(pointer[0] + this.#carried[0] - x, pointer[1] + this.#carried[1] - y);
    while (walker && !walker.won) {
      const here = this.#centre(walker.room);
      const steps = walker.exits.map((exit) => ({ room: exit.room, seen: this.#seenAt(here, exit) }));
      const [step] = steps.sort((one, other) => distance(one.seen) - distance(other.seen));
      if (!step || distance(step.seen) >= distance(here) - ROUNDING) break;
      const [x, y] = this.#centre(step.room);
      this.#carried = [this.#carried[0] + x - step.seen[0], this.#carried[1] + y - step.seen[1]];
      this.#enter(step.room);
    }
    this.#tell();
  }

  /**
   * Where an exit seems to lead. A room beyond a wrapped edge is drawn behind the mouse, but lies ahead.
   * @param {Point} here
   * @param {Exit} exit
   * @returns {Point}
   */
  #seenAt([x, y], { room, angle }) {
    const [there, right, down] = [this.#centre(room), Math.cos(angle), Math.sin(angle)];
    return (there[0] - x) * right + (there[1] - y) * down < 0 ? [x + right, y + down] : there;
  }

  /** @param {number} room */
  #enter(room) {
    const { walker } = this;
    if (!walker || walker.won || room < 0) return;
    const { cells, board } = walker.graph;
    const trodden = [cells[walker.room], walker.enter(room), cells[room]].filter(
      (cell) => !this.#states[cell],
    );
    for (const cell of trodden) this.#states[cell] = board.stateNames.indexOf("dead-end");
    this.stage.touch(trodden);
    this.#game.rooms.push(room);
    this.#hinted = room === this.#hinted[0] ? this.#hinted.slice(1) : [];
  }

  #follow() {
    if (this.walker) this.stage.reveal(this.#centre(this.walker.room));
  }

  #hint() {
    if (!this.walker || this.walker.won) return;
    this.#game.hints++;
    this.#hinted = this.walker.hint(HINT);
    this.#tell(this.#hinted.length ? FOLLOW : "There is no route from here.");
  }

  #tell(remark = this.#hinted.length ? FOLLOW : ADVICE) {
    const { walker, stage } = this;
    const hinted = this.#hinted;
    if (!walker) return;
    const { stairs, costs, diagonal } = walker.graph;
    stage.pin("mouse", this.#centre(walker.room));
    for (let dot = 0; dot < HINT; dot++)
      stage.pin(`hint ${dot}`, dot < hinted.length ? this.#centre(hinted[dot]) : null);
    element("moves").textContent = figure(walker.moves);
    element("spent").textContent = figure(walker.cost);
    element("spent-figure").hidden = !costs && !diagonal;
    element("hints").textContent = figure(this.#game.hints);
    if (element("remark").textContent !== remark) element("remark").textContent = remark;
    element("stairs-up").hidden = !stairs || walker.beyond(stairs.up) < 0;
    element("stairs-down").hidden = !stairs || walker.beyond(stairs.down) < 0;
    element("won").hidden = !walker.won;
    if (walker.won) element("won-words").textContent = verdict(walker);
  }
}

/** @param {Walker} walker who has reached a goal */
function verdict(walker) {
  const [best, took] = [walker.best(), `You took ${count(walker.moves, "move")}`];
  const perfect = walker.cost <= best.cost * (1 + ROUNDING);
  if (!walker.graph.costs && !walker.graph.diagonal) {
    return `${took}, and ${perfect ? "no route is shorter" : `the shortest route takes ${figure(best.moves)}`}.`;
  }
  const compared = perfect ? "no route is cheaper" : `the cheapest route costs ${figure(best.cost)}`;
  return `${took} at a cost of ${figure(walker.cost)}, and ${compared}.`;
}
