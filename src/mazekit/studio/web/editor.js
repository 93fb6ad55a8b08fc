// The document that is being worked on, with its history. It announces "open" and "change".

import { patched } from "../../viewers/web/mosaic.js";
import { ask, busyWith, reason, saving } from "./server.js";
import * as storage from "./storage.js";
import { toast } from "./toasts.js";

/** @import { Entry, MazeDocument, Opened, Options, Source, Stroke, View } from "./types.js" */

const MAX_HISTORY = 16_000_000; // bytes: thousands of steps, or dozens of the largest maze

/**
 * @param {MazeDocument} one
 * @param {MazeDocument} other
 */
const same = (one, other) => one.length === other.length && one.every((byte, at) => byte === other[at]);

/**
 * What has come of a click or a drag. All its strokes make one step of the history.
 * @typedef {{ changed: boolean, refusal: unknown }} Gesture
 */

export class Editor extends EventTarget {
  /** @type {{ entry: Entry, source: Source, view: View } | null} */
  current = null;
  /** Resolves when every change that was asked for has been made. */
  settled = Promise.resolve();
  /** @type {Gesture | null} the one whose step is the last of the history, and may still grow */
  #gesture = null;

  get canUndo() {
    return Boolean(this.current?.entry.at);
  }

  get canRedo() {
    return Boolean(this.current && this.current.entry.at < this.current.entry.history.length - 1);
  }

  /**
   * Begin on another maze. The one before stays in storage.
   * @param {string} name
   * @param {View} view
   * @param {Source} source
   * @param {boolean} kept whether it is stored before it is edited
   */
  open(name, view, source = { files: [], photo: null }, kept = true) {
    return this.#enqueue(async () => {
      const untouched = (/** @type {Entry} */ entry) =>
        entry.name === name && entry.history.length === 1 && same(entry.history[0], view.document);
      const fresh = { ...storage.newEntry(name), history: [view.document] };
      this.#switchTo((await storage.list()).find(untouched) ?? fresh, source, view);
      if (kept) await this.#save();
    });
  }

  /** @param {Entry} entry from storage */
  resume(entry) {
    return this.#enqueue(async () => {
      if (entry.id === this.current?.entry.id) return;
      const source = await storage.sourceOf(entry);
      if (entry.diagonal !== undefined) {
        const { options = {}, reading = null } = source;
        const stored = { history: entry.history, diagonal: entry.diagonal, options, reading };
        entry.history = (await ask("upgrade", stored)).history;
        delete entry.diagonal;
      }
      this.#switchTo(entry, source, await ask("show", { document: entry.history[entry.at] }));
    });
  }

  /**
   * @param {() => Stroke | null} next gives the stroke when its turn comes, so that it holds the latest points
   * @param {Gesture} gesture
   */
  edit(next, gesture) {
    return this.#enqueue(async () => {
      const stroke = next();
      if (!stroke || !this.current) return;
      const { source, view: before } = this.current;
      // Where a photo's ends are bears on how it is read.
      const files = before.onPhoto && /start|goal/.test(stroke.tool) ? source.files : null;
      try {
        const view = await ask("edit", { document: before.document, stroke, files });
        view.board = patched(view.board, before.board);
        Object.assign(gesture, { changed: true, refusal: null });
        this.#record(view, gesture);
      } catch (error) {
        reason(error);
        gesture.refusal = error;
      }
    });
  }

  /**
   * Say why a gesture did nothing, or why its last stroke was refused.
   * @param {Gesture} gesture
   */
  finish(gesture) {
    return this.#enqueue(async () => {
      const { changed, refusal } = gesture;
      if (refusal && !(changed && Object(refusal).unchanged)) throw refusal;
    });
  }

  /**
   * Read the files again with some options changed, and keep the edits.
   * @param {Options} options
   */
  reread(options) {
    return this.#enqueue(async () => {
      if (!this.current) return;
      const { source, view: before } = this.current;
      /** @type {Opened} */
      const opened = await ask("reread", { document: before.document, files: source.files, options });
      if (opened.photo && !source.photo) this.current.source = { ...source, photo: opened.photo };
      this.#record(opened);
      if (opened.notes?.length) toast(opened.notes.join(" "), ["Undo", () => this.undo()]);
    });
  }

  /** @param {boolean} diagonal */
  allowDiagonals(diagonal) {
    return this.#enqueue(async () => {
      this.#record(await ask("diagonal", { document: this.current?.view.document, diagonal }));
    });
  }

  undo() {
    return this.#enqueue(async () => {
      if (this.canUndo) await this.#step(-1);
      else toast("There is nothing to undo: this is the maze as it was opened.");
    });
  }

  redo() {
    return this.#enqueue(async () => {
      if (this.canRedo) await this.#step(1);
      else toast("There is nothing to redo.");
    });
  }

  /**
   * Changes wait for each other, as each needs the document that the last one left.
   * @param {() => Promise<void>} change
   */
  #enqueue(change) {
    const result = this.settled.then(change).catch((error) => void toast(reason(error)));
    this.settled = result.catch(reportError);
    return busyWith(result);
  }

  /** @param {number} by */
  async #step(by) {
    if (!this.current) return;
    const { entry } = this.current;
    const view = await ask("show", { document: entry.history[entry.at + by] });
    entry.at += by;
    this.#gesture = null;
    this.#show(view);
  }

  /**
   * @param {View} view
   * @param {Gesture | null} gesture
   */
  #record(view, gesture = null) {
    if (!this.current) return;
    const { entry } = this.current;
    if (!gesture || gesture !== this.#gesture) entry.at++;
    this.#gesture = gesture;
    entry.history.splice(entry.at, Infinity, view.document);
    while (entry.at > 1 && entry.history.length * view.document.length > MAX_HISTORY) {
      entry.history.splice(1, 1); // the maze as it was opened stays
      entry.at--;
    }
    this.#show(view);
  }

  /**
   * @param {Entry} entry
   * @param {Source} source
   * @param {View} view
   */
  #switchTo(entry, source, view) {
    this.current = { entry, source, view };
    this.#gesture = null;
    sessionStorage.setItem("entry", entry.id);
    this.dispatchEvent(new Event("open"));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {View} view */
  #show(view) {
    if (this.current) this.current.view = view;
    this.dispatchEvent(new Event("change"));
    this.#save();
  }

  async #save() {
    if (!this.current) return;
    const { entry, source, view } = this.current;
    entry.words = view.board.words;
    await saving(storage.save(entry, source));
    if (entry === this.current.entry) sessionStorage.setItem("entry", entry.id);
  }
}
