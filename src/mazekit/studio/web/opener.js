// Files that are dropped, pasted or chosen, on their way to the editor.

import { figure, find } from "../../viewers/web/dom.js";
import { DraftDialog } from "./drafts.js";
import { hideRefusal, showRefusal } from "./refusal.js";
import { go } from "./screens.js";
import { ask, busyWith, Refusal, saving } from "./server.js";
import * as storage from "./storage.js";
import { toast } from "./toasts.js";

/** @import { Editor } from "./editor.js" */
/** @import { Attempt } from "./drafts.js" */
/** @import { Menu, Opened } from "./types.js" */

const PASTED = "Pasted maze";
const MEGABYTE = 1_000_000;

/** @returns {Attempt} */
const blank = () => ({ files: [{ name: PASTED, data: new Uint8Array() }], options: {} });

export class Opener {
  drafts = new DraftDialog((attempt) => this.read(attempt));
  /** What "Paste text" goes on with, until it has been opened. */
  #typed = blank();

  /**
   * @param {Editor} editor
   * @param {Menu} menu
   */
  constructor(editor, { limits }) {
    this.editor = editor;
    this.maxBytes = limits.bytes;
    find("limits", HTMLElement).textContent =
      `Up to ${limits.bytes / MEGABYTE} MB and ${figure(limits.cells / 1e6)} million cells. Nothing leaves this computer.`;
    this.#listenForChoices();
    this.#listenForDrops();
    document.addEventListener("paste", (event) => {
      if (/** @type {Element} */ (event.target).closest?.("input[type=number], textarea, dialog, form"))
        return;
      this.#receive(event.clipboardData);
    });
  }

  /**
   * Read files: the maze's own, and any that it names.
   * @param {Attempt} attempt
   * @param {Promise<Opened>} answer
   */
  async read(attempt, answer = ask("open", { files: attempt.files, options: attempt.options })) {
    const { files, options } = attempt;
    try {
      const { photo, ...view } = await answer;
      await this.editor.open(files[0].name, view, { files, photo });
      if (attempt.draft) await saving(storage.remove(attempt.draft));
      if (attempt.draft === this.#typed.draft) this.#typed = blank();
      hideRefusal();
      go("edit");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      go("open");
      showRefusal(error, files[0], options, {
        retry: (changes) => this.read({ ...attempt, options: { ...options, ...changes } }),
        fix: () => this.drafts.edit(attempt, error.line, error.column),
      });
    }
  }

  /** @param {File[]} files */
  async #open(files) {
    if (!files.length) return;
    // A ROS map names its image, and a Tiled map its tilesets, so the map goes first.
    const isMap = (/** @type {File} */ file) => /\.(ya?ml|tmx|tmj)$/i.test(file.name);
    files.sort((one, other) => Number(isMap(other)) - Number(isMap(one)));
    const refuse = (/** @type {string} */ cause) =>
      this.read(
        { files: [{ name: files[0].name, data: new Uint8Array() }], options: {} },
        Promise.reject(new Refusal({ cause })),
      );
    if (files.length > 1 && files.filter(isMap).length !== 1) {
      return refuse(
        "It came with other files. Open one at a time, or a ROS or Tiled map with the files it names.",
      );
    }
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > this.maxBytes) {
      const sizes = `${Math.ceil(size / MEGABYTE)} MB, and the studio takes up to ${this.maxBytes / MEGABYTE} MB`;
      return refuse(`It has ${sizes}. Make it smaller, or use mazekit solve.`);
    }
    const load = async (/** @type {File} */ file) => ({
      name: file.name,
      data: new Uint8Array(await file.arrayBuffer()),
    });
    const uploads = await busyWith(Promise.all(files.map(load))).catch(() => null);
    return uploads
      ? this.read({ files: uploads, options: {} })
      : refuse("It is a folder, or has been moved. Choose a file.");
  }

  /** @param {DataTransfer | null} transfer */
  #receive(transfer) {
    const text = transfer?.getData("text/plain");
    if (transfer?.files.length) this.#open([...transfer.files]);
    else if (text?.trim()) this.#open([new File([text], PASTED)]);
    else toast("That holds no file and no text to open.");
  }

  #listenForChoices() {
    const input = find("file", HTMLInputElement);
    find("choose", HTMLElement).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      this.#open([...(input.files ?? [])]);
      input.value = "";
    });
    find("type", HTMLElement).addEventListener("click", () => this.drafts.edit(this.#typed));
  }

  #listenForDrops() {
    const veil = find("dropping", HTMLElement);
    document.addEventListener("dragstart", (event) => event.preventDefault());
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      veil.hidden = false;
    });
    veil.addEventListener("dragleave", () => (veil.hidden = true));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      veil.hidden = true;
      this.#receive(event.dataTransfer);
    });
  }
}
