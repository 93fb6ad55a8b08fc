// The first screen: the samples, and the mazes that this browser keeps.

import { find, make } from "../../viewers/web/dom.js";
import { icon } from "../../viewers/web/icons.js";
import { Stage } from "../../viewers/web/stage.js";
import { go } from "./screens.js";
import * as storage from "./storage.js";
import { busyWith, saving } from "./server.js";

/** @import { Editor } from "./editor.js" */
/** @import { DraftDialog } from "./drafts.js" */
/** @import { Entry, Source, View } from "./types.js" */

/** @typedef {View & { name: string, about: string }} Sample */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class OpenScreen {
  /** @type {Map<string, { entry: Entry, source: Source }>} each keeps its row, and its Undo, until a reload */
  #removed = new Map();

  /**
   * @param {Editor} editor
   * @param {DraftDialog} drafts
   * @param {Sample[]} samples
   */
  constructor(editor, drafts, samples) {
    this.editor = editor;
    this.drafts = drafts;
    find("samples", HTMLElement).append(...samples.map((sample) => this.#sample(sample)));
    drafts.addEventListener("close", () => this.enter());
  }

  async enter() {
    const stored = await busyWith(storage.list());
    for (const { id } of stored) this.#removed.delete(id);
    const entries = [...stored, ...[...this.#removed.values()].map(({ entry }) => entry)];
    entries.sort((one, other) => other.saved - one.saved);
    find("saved", HTMLElement).hidden = !entries.length;
    find("entries", HTMLElement).replaceChildren(...entries.map((entry) => this.#row(entry)));
  }

  /** @param {Sample} sample */
  #sample(sample) {
    const stage = new Stage();
    stage.camera.fit(sample.board.box);
    stage.show(sample.board);
    stage.element.inert = true;
    stage.element.ariaHidden = "true";
    const words = [make("strong", {}, sample.name), make("span", {}, sample.about)];
    const button = make("button", { type: "button" }, stage.element, ...words);
    button.addEventListener("click", async () => {
      await this.editor.open(sample.name, sample);
      go("edit");
    });
    return make("li", {}, button);
  }

  /** @param {Entry} entry */
  #row(entry) {
    const removed = this.#removed.get(entry.id);
    const when = `${entry.history.length > 1 ? "edited " : ""}${WHEN.format(entry.saved)}`;
    const words = [
      make("strong", {}, entry.name),
      make("span", {}, removed ? "Removed" : `${entry.words} · ${when}`),
    ];
    const resume = make("button", { type: "button", class: "quiet" }, ...words);
    resume.disabled = Boolean(removed);
    resume.addEventListener("click", () => this.#resume(entry));

    const label = removed ? `Undo: bring back ${entry.name}` : `Remove ${entry.name}`;
    const attributes = {
      type: "button",
      class: removed ? "" : "quiet square",
      "aria-label": label,
      title: label,
    };
    const toggle = make("button", attributes, removed ? "Undo" : icon("close"));
    toggle.addEventListener("click", async ({ detail }) => {
      if (detail > 1) return; // the second half of a double click
      await saving(removed ? storage.save(removed.entry, removed.source) : this.#remove(entry));
      await this.enter();
    });
    return make("li", { class: "card" }, resume, toggle);
  }

  /** @param {Entry} entry */
  async #resume(entry) {
    if (entry.draft !== undefined) return this.drafts.resume(entry);
    await this.editor.resume(entry);
    if (this.editor.current?.entry.id === entry.id) go("edit");
  }

  /** @param {Entry} entry */
  async #remove(entry) {
    const source = await storage.sourceOf(entry);
    await storage.remove(entry);
    // The editor's own copy, if it has this one, must learn of the time at which Undo stores it again.
    const open = this.editor.current?.entry;
    this.#removed.set(entry.id, { entry: open?.id === entry.id ? open : entry, source });
  }
}
