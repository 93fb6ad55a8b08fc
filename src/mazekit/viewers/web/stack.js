// Beside a recursive search: its fault, its call stack, its source with the current line, and its output.

import { figure, make } from "./dom.js";

/** @import { Stage } from "./stage.js" */
/** @import { Stack } from "./types.js" */

const MAX_ROWS = 40; // only the top of a stack is drawn, so a frame takes as long at any depth

export class StackPanel {
  #tick = -1;
  #heading = make("h2");
  #frames = make("ol", { class: "frames", tabindex: "0", "aria-label": "Calls, innermost first" });
  #source = make("ol", { class: "source", tabindex: "0", "aria-label": "Lines of the source" });
  #finding = make("p", { class: "finding", role: "status" });
  /** @type {Element[]} the lines of the source that stand out */
  #highlighted = [];

  /**
   * @param {Stack} stack
   * @param {Stage} stage on which probes and the fault are shown
   */
  constructor(stack, stage) {
    this.stack = stack;
    this.stage = stage;
    stack.source.split("\n").forEach((line, index) => this.#source.append(row(index + 1, line)));
    this.#finding.textContent = stack.fault?.message ?? "";
    const output = make("pre", { tabindex: "0" }, stack.output);
    this.element = make(
      "div",
      { class: "inspector" },
      ...(stack.fault ? [this.#finding] : []),
      make("section", {}, this.#heading, this.#frames),
      ...(stack.source ? [make("section", {}, make("h2", {}, "Source"), this.#source)] : []),
      ...(stack.output ? [make("details", {}, make("summary", {}, "The program's output"), output)] : []),
    );
  }

  /** @param {number} tick */
  seek(tick) {
    if (tick === this.#tick) return;
    this.#tick = tick;
    const { stack, stage } = this;
    const { fault } = stack;
    const [call, returns] = this.#event;
    this.#showLines(call, returns, tick === fault?.time);
    this.#showFrames(call, returns);
    stage.pin("probe", stack.probes[tick] ? stage.centre(stack.probes[tick]) : null);
    stage.pin("bug", fault && tick >= fault.time ? stage.centre(fault.cell) : null);
  }

  /** The tick at which the call that is running now returns, or else that of the last event. */
  tickOfReturn() {
    const { calls, callers } = this.stack;
    const [call, returns] = this.#event;
    return (
      calls.indexOf(returns ? callers[call] : call, this.#tick) + 1 || Math.max(calls.length, this.#tick)
    );
  }

  /** @returns {[call: number, returns: boolean]} the call is -1 before the first */
  get #event() {
    const at = Math.min(this.#tick, this.stack.calls.length) - 1;
    return [this.stack.calls[at] ?? -1, Boolean(this.stack.returns[at])];
  }

  /**
   * @param {number} top
   * @param {boolean} returns
   */
  #showFrames(top, returns) {
    const { labels, callers, depths, outcomes, results } = this.stack;
    const rows = [];
    let call = top;
    for (; call >= 0 && rows.length < MAX_ROWS; call = callers[call]) {
      rows.push(row(depths[call], make("span", { title: labels[call] }, labels[call])));
    }
    if (call >= 0) rows.push(make("li", {}, `… and ${figure(depths[call])} more`));
    if (returns) rows[0].append(make("b", {}, outcomes[results[top]]));
    this.#frames.replaceChildren(...rows);
    this.#heading.textContent = `Call stack: ${top < 0 ? "empty" : `${figure(depths[top])} deep`}`;
  }

  /**
   * The current line is the one that makes the call, or the one that returns.
   * @param {number} call
   * @param {boolean} returns
   * @param {boolean} faulty
   */
  #showLines(call, returns, faulty) {
    const { lines, callLines, returnLines } = this.stack;
    const [current, other] = (returns ? [returnLines, callLines] : [callLines, lines]).map(
      (numbers) => /** @type {HTMLElement | undefined} */ (this.#source.children[numbers[call] - 1]),
    );
    if (current) this.#reveal(current);
    for (const line of this.#highlighted) line.className = "";
    this.#highlighted = [current, other].filter((line) => line !== undefined);
    if (other) other.className = "caller";
    if (current) current.className = faulty ? "current faulty" : "current";
  }

  /**
   * Unlike `scrollIntoView`, this never scrolls the page.
   * @param {HTMLElement} line
   */
  #reveal({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.#source;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.#source.scrollTop = offsetTop - clientHeight / 2;
    }
  }
}

/**
 * @param {number} number
 * @param {Node | string} content
 */
const row = (number, content) => make("li", { "data-number": `${number}` }, content);
