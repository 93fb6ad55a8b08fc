// The dialog in which a maze's text is pasted, typed or fixed. What is typed there is stored as a draft.

import { find, make } from "../../viewers/web/dom.js";
import { saving } from "./server.js";
import * as storage from "./storage.js";

/** @import { Entry, Options, Source, Upload } from "./types.js" */

/**
 * Files on their way to being opened, with the draft of the first one's text if that has been edited.
 * @typedef {{ files: Upload[], options: Options, draft?: Entry }} Attempt
 */

const dialog = find("paste-dialog", HTMLDialogElement);
const area = find("pasted", HTMLTextAreaElement);
const gutter = find("line-numbers", HTMLElement);

export class DraftDialog extends EventTarget {
  /** @type {Attempt} */
  #attempt = { files: [], options: {} };
  /** @type {Source} */
  #source = { files: [], photo: null };
  #faultyLine = 0;

  /** @param {(attempt: Attempt) => void} open */
  constructor(open) {
    super();
    area.addEventListener("input", () => this.#save());
    area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
    dialog.addEventListener("close", () => {
      if (!dialog.open) sessionStorage.removeItem("draft");
      this.dispatchEvent(new Event("close"));
    });
    find("read-pasted", HTMLElement).addEventListener("click", () => {
      const [{ name }, ...others] = this.#attempt.files;
      open({ ...this.#attempt, files: [{ name, data: new TextEncoder().encode(area.value) }, ...others] });
    });
  }

  /**
   * @param {Attempt} attempt which is given a draft when its text is first changed
   * @param {number | null} line to put the caret on, from 1
   * @param {number | null} column
   */
  edit(attempt, line = null, column = null) {
    this.#attempt = attempt;
    this.#source = { files: attempt.files, options: attempt.options, photo: null };
    this.#faultyLine = line ?? 0;
    area.value = attempt.draft?.draft ?? new TextDecoder().decode(attempt.files[0].data);
    find("paste-title", HTMLElement).textContent = area.value
      ? attempt.files[0].name
      : "Paste or type a maze";
    if (attempt.draft) sessionStorage.setItem("draft", attempt.draft.id);
    dialog.showModal();
    this.#numberLines();
    const lines = area.value.split("\n", line ?? 1);
    const end = lines.join("\n").length;
    const at = column ? end - (lines.at(-1)?.length ?? 0) + column - 1 : end;
    area.setSelectionRange(at, Math.min(at + 1, end));
    area.scrollTop = (gutter.querySelector("mark")?.offsetTop ?? 0) - area.clientHeight / 2;
  }

  /** @param {Entry} draft from storage */
  async resume(draft) {
    const { files, options = {} } = await storage.sourceOf(draft);
    this.edit({ files, options, draft });
  }

  async #save() {
    this.#numberLines();
    const draft = (this.#attempt.draft ??= storage.newEntry(this.#attempt.files[0].name));
    Object.assign(draft, { draft: area.value, words: "Text, not opened yet" });
    sessionStorage.setItem("draft", draft.id);
    await saving(storage.save(draft, this.#source));
  }

  #numberLines() {
    const numbers = area.value.split("\n").map((_, at) => `${at + 1}\n`);
    const at = this.#faultyLine ? this.#faultyLine - 1 : numbers.length;
    const mark = at < numbers.length ? make("mark", {}, numbers[at]) : "";
    gutter.replaceChildren(numbers.slice(0, at).join(""), mark, numbers.slice(at + 1).join(""));
    gutter.scrollTop = area.scrollTop;
  }
}
