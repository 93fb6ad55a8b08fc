// The Watch screen: a choice of searches, and the player.

import { find, make } from "../../viewers/web/dom.js";
import { Player } from "../../viewers/web/player.js";
import { whyNot } from "./refusal.js";
import { current } from "./screens.js";
import { ask, coalesced } from "./server.js";
import { toast } from "./toasts.js";

/** @import { Editor } from "./editor.js" */
/** @import { Menu } from "./types.js" */

export class WatchScreen {
  player = new Player();
  /** @type {string[]} */
  searches = JSON.parse(sessionStorage.getItem("searches") ?? '["bfs", "astar"]');
  #counts = find("counts", HTMLInputElement);
  #stale = true;

  /**
   * @param {Editor} editor
   * @param {Menu} menu
   */
  constructor(editor, menu) {
    this.editor = editor;
    this.most = menu.limits.searches;
    this.chips = menu.searches.map(({ name, title, about }) => {
      const chip = make("button", { type: "button", value: name, title: about }, title);
      chip.addEventListener("click", () => this.#toggle(name));
      return chip;
    });
    find("searches", HTMLElement).append(...this.chips);
    find("watch-screen", HTMLElement).append(this.player.element);
    this.#counts.addEventListener("change", () => this.#outdate());
    editor.addEventListener("change", () => this.#outdate());
  }

  enter() {
    for (const chip of this.chips) chip.ariaPressed = `${this.searches.includes(chip.value)}`;
    if (this.#stale) this.#load();
  }

  leave() {
    this.player.run(false);
  }

  /** @param {string} name */
  #toggle(name) {
    const others = this.searches.filter((other) => other !== name);
    if (others.length === this.most)
      return void toast(`Up to ${this.most} run side by side: take one away first.`);
    if (!others.length) return void toast("Choose another search before you take this one away.");
    this.searches = this.searches.includes(name) ? others : [...others, name];
    sessionStorage.setItem("searches", JSON.stringify(this.searches));
    this.#outdate();
  }

  #outdate() {
    this.#stale = true;
    if (current === "watch") this.enter();
  }

  #load = coalesced(async () => {
    if (!this.editor.current) return;
    const { view } = this.editor.current;
    const refusal = find("watch-refusal", HTMLElement);
    this.#stale = false;
    this.player.run(false);
    try {
      const asked = { searches: this.searches, counts: this.#counts.checked };
      const playback = await ask("watch", { document: view.document, ...asked });
      refusal.hidden = true;
      this.player.element.hidden = false;
      this.player.load(playback);
      if (current === "watch") this.player.begin();
    } catch (error) {
      refusal.replaceChildren(...whyNot(error));
      refusal.hidden = false;
      this.player.element.hidden = this.#stale = true;
    }
  });
}
