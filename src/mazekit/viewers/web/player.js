// The player: up to four searches on one clock, with the controls and the key to their colours.

import { Camera } from "./camera.js";
import { figure, iconButton, isTaken, make } from "./dom.js";
import { icon } from "./icons.js";
import { LEGIBLE } from "./symbols.js";
import { Pane } from "./pane.js";
import { StackPanel } from "./stack.js";
import { pinFor } from "./stage.js";

/** @import { Playback } from "./types.js" */

const SPEEDS = [64, 16, 4, 2, 1, 0.5, 0.25];
const LONGEST_FRAME = 0.25; // seconds: a tab that was hidden goes on where it was
const PINS = ["start", "goal", "mouse", "probe", "bug"];

export class Player {
  /** @type {Pane[]} */
  panes = [];
  /** @type {StackPanel | null} */
  stack = null;
  camera = new Camera();
  playing = false;
  /** The time in ticks, with the part of the next that has gone by. */
  #clock = 0;
  #last = 0;
  #frame = 0;

  #grid = make("div", { class: "panes" });
  #main = make("div", { class: "main" }, this.#grid);
  #stepOut = iconButton("out", "Step out of this call", "O", () => this.stepOut());
  #toFault = iconButton("alert", "Jump to the fault", "F", () => this.showFault());
  #play = make("button", { type: "button", class: "primary round" });
  #slider = make("input", { type: "range", min: "0", "aria-label": "Time" });
  #time = make("span", { class: "time" });
  #speed = make("select", { "aria-label": "Speed", title: "Speed (↑ and ↓)" });
  #key = make("ul", { class: "key", "aria-label": "Key" });
  #notice = make("p", { class: "notice", hidden: "" }, "Zoom in to read the counts.");
  #zoom = make("div");
  #spoken = make("p", { class: "spoken", role: "status" });

  constructor() {
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, false, speed === 1)));
    this.#play.addEventListener("click", () => this.toggle());
    this.#slider.addEventListener("input", () => this.stopAt(this.#slider.valueAsNumber));
    const buttons = make(
      "div",
      { class: "buttons" },
      iconButton("restart", "Restart", "R", () => this.restart()),
      iconButton("back", "Step back", "←", () => this.step(-1)),
      this.#play,
      iconButton("forward", "Step forward", "→", () => this.step(1)),
      this.#stepOut,
      this.#toFault,
      iconButton("end", "Skip to the end", "End", () => this.stopAt(this.#last)),
    );
    const controls = make(
      "div",
      { class: "controls" },
      make("div", { class: "transport" }, buttons, this.#slider, this.#time, this.#speed),
      make("div", { class: "legend" }, this.#key, this.#notice, this.#zoom),
    );
    this.element = make("div", { class: "player" }, this.#main, controls, this.#spoken);
    new ResizeObserver(() => this.#arrange()).observe(this.#grid);
    this.camera.addEventListener("move", () => this.#tellOfCounts());
    document.addEventListener("keydown", (event) => this.#press(event));
    this.run(false);
  }

  /** @param {Playback} playback */
  load(playback) {
    this.playback = playback;
    for (const pane of this.panes) pane.stage.life.abort();
    this.panes = playback.recordings.map((recording) => new Pane(playback, recording, this.camera));
    this.#grid.replaceChildren(...this.panes.map((pane) => pane.element));
    this.stack?.element.remove();
    this.stack = playback.stack && new StackPanel(playback.stack, this.panes[0].stage);
    if (this.stack) this.#main.append(this.stack.element);
    this.#stepOut.hidden = !this.stack;
    this.#toFault.hidden = !playback.stack?.fault;
    this.#zoom.replaceChildren(this.panes[0].stage.zoomButtons());
    this.#key.replaceChildren(
      ...playback.key.map(([style, name]) =>
        make(
          "li",
          {},
          PINS.includes(style) ? pinFor(style) : make("span", { class: `swatch ${style}` }),
          name,
        ),
      ),
    );
    this.#last = Math.max(...this.panes.map((pane) => pane.playhead.last));
    this.#slider.max = `${this.#last}`;
    this.camera.fit(playback.board.box);
    this.#arrange();
    this.stopAt(0);
  }

  /** @param {number} time in ticks */
  seek(time) {
    if (!this.playback) return;
    this.#clock = Math.min(Math.max(time, 0), this.#last);
    const tick = Math.floor(this.#clock);
    for (const pane of this.panes) pane.seek(tick);
    this.stack?.seek(tick);
    const longest = this.panes.find((pane) => pane.playhead.last === this.#last) ?? this.panes[0];
    const [now, all] = [figure(longest.recording.time[tick]), figure(longest.recording.time[this.#last])];
    const words =
      this.playback.unit === "step" ? `Step ${now} of ${all}` : `${now} of ${all} ${this.playback.unit}`;
    this.#time.textContent = words;
    this.#time.style.minWidth = `${0.9 * (words.length + all.length - now.length)}ch`;
    this.#slider.value = `${tick}`;
    this.#slider.setAttribute("aria-valuetext", tick === this.#last ? `${words}: the result` : words);
    this.#slider.style.setProperty("--done", `${(100 * tick) / this.#last}%`);
    const endings = this.panes.map(
      ({ recording }) => `${recording.name}: ${recording.ending} ${recording.result}`,
    );
    const spoken = tick === this.#last ? endings.join(" ") : "";
    if (this.#spoken.textContent !== spoken) this.#spoken.textContent = spoken;
  }

  /** @param {boolean} playing */
  run(playing) {
    this.playing = playing;
    const name = playing ? "Pause" : "Play";
    this.#play.replaceChildren(icon(name.toLowerCase()));
    Object.assign(this.#play, { ariaLabel: name, title: `${name} (Space)` });
    cancelAnimationFrame(this.#frame);
    if (playing) this.#frame = requestAnimationFrame((now) => this.#advance(now, now));
  }

  /** Play from the beginning; or, for someone who has asked for less motion, show the end. */
  begin() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.stopAt(this.#nextStop(0));
    else this.restart();
  }

  restart() {
    this.seek(0);
    this.run(true);
  }

  toggle() {
    if (this.#clock === this.#last) this.restart();
    else this.run(!this.playing);
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.run(false);
    this.seek(tick);
  }

  /** @param {number} ticks */
  step(ticks) {
    this.stopAt(Math.floor(this.#clock) + ticks);
    const { mouse, stage } = this.panes[0];
    if (mouse && this.panes.length === 1) stage.reveal(mouse);
  }

  stepOut() {
    if (this.stack) this.step(this.stack.tickOfReturn() - Math.floor(this.#clock));
  }

  showFault() {
    const fault = this.playback?.stack?.fault;
    if (fault) this.step(fault.time - Math.floor(this.#clock));
  }

  /**
   * Playing pauses at a fault.
   * @param {number} time
   */
  #nextStop(time) {
    const fault = this.playback?.stack?.fault;
    return fault && time < fault.time ? fault.time : this.#last;
  }

  /**
   * @param {number} then
   * @param {number} now
   */
  #advance(then, now) {
    const seconds = Math.min((now - then) / 1000, LONGEST_FRAME);
    const stop = this.#nextStop(this.#clock);
    this.seek(Math.min(this.#clock + seconds * (this.playback?.rate ?? 0) * Number(this.#speed.value), stop));
    for (const pane of this.panes) pane.stage.flush();
    if (this.#clock === stop) this.run(false);
    else this.#frame = requestAnimationFrame((next) => this.#advance(now, next));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isTaken(event) || !this.panes.length || !this.element.offsetParent) return;
    const { stage } = this.panes[0];
    const leap = Math.ceil(this.#last / 10);
    const pace = (/** @type {number} */ change) => {
      this.#speed.selectedIndex = Math.min(
        Math.max(this.#speed.selectedIndex + change, 0),
        SPEEDS.length - 1,
      );
    };
    const pan = (/** @type {number} */ right, /** @type {number} */ down) => {
      const reach = stage.view.height / stage.view.scale / 4;
      this.camera.lookAt([this.camera.x + right * reach, this.camera.y + down * reach]);
    };
    /** @type {Record<string, () => void>} */
    const panning = {
      ArrowLeft: () => pan(-1, 0),
      ArrowRight: () => pan(1, 0),
      ArrowUp: () => pan(0, -1),
      ArrowDown: () => pan(0, 1),
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      ...stage.keys,
      " ": () => this.toggle(),
      r: () => this.restart(),
      ...(this.stack ? { o: () => this.stepOut(), f: () => this.showFault() } : {}),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      PageUp: () => this.step(-leap),
      PageDown: () => this.step(leap),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.#last),
      ArrowUp: () => pace(-1),
      ArrowDown: () => pace(1),
      ...(event.shiftKey ? panning : {}),
    };
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Choose the number of columns that shows the mazes largest. */
  #arrange() {
    if (!this.playback) return;
    const [, , width, height] = this.playback.board.box;
    const count = this.panes.length;
    const scale = (/** @type {number} */ columns) => {
      this.#grid.style.setProperty("--columns", `${columns}`);
      const { clientWidth, clientHeight } = this.panes[0].stage.element;
      return Math.min(clientWidth / width, clientHeight / height);
    };
    const choices = count > 2 ? [2, count, 1] : [count, 1];
    const best = choices.reduce((best, columns) => (scale(columns) > scale(best) ? columns : best));
    this.#grid.style.setProperty("--columns", `${best}`);
    requestAnimationFrame(() => requestAnimationFrame(() => this.#tellOfCounts()));
  }

  #tellOfCounts() {
    const [pane] = this.panes;
    const size = pane ? pane.stage.view.scale * pane.playback.board.corridor : Infinity;
    this.#notice.hidden = !pane?.playhead.counts || size >= LEGIBLE;
  }
}
