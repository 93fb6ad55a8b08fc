// The Make screen: a maze or a book, shown afresh at each change to its form.

import { count, find, make } from "../../viewers/web/dom.js";
import { Stage } from "../../viewers/web/stage.js";
import { save } from "./download.js";
import { explain, field, follow, inWords, layoutTiles, options, remember, values } from "./forms.js";
import { go, lookUp } from "./screens.js";
import { ask, coalesced } from "./server.js";
import { toast } from "./toasts.js";

/** @import { Downloads } from "./download.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Menu, View } from "./types.js" */

const COVER = 0; // its number among the pages

const element = (/** @type {string} */ id) => find(id, HTMLElement);
const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);

export class MakeScreen {
  stage = new Stage();
  /** @type {{ name: string, view: View } | null} the maze on view */
  made = null;
  #recipe = find("recipe", HTMLFormElement);
  #design = find("design", HTMLFormElement);
  #answer = find("show-answer", HTMLInputElement);
  #kind = find("kind-book", HTMLInputElement);
  #page = 1;
  /** @type {{ rows: string, cols: string } | null} the user's own size, while a word may widen the maze */
  #ownSize = null;
  #previewed = Promise.resolve();
  #refusal = "";

  /**
   * @param {Editor} editor
   * @param {Menu} menu
   * @param {Downloads} downloads
   */
  constructor(editor, menu, downloads) {
    this.downloads = downloads;
    element("make-board").prepend(this.stage.element);
    this.#fillForms(menu);
    this.ready = Promise.all([
      follow(this.#recipe, (control) => this.#recipeChanged(control)),
      follow(this.#design, (control) => this.#designChanged(control)),
    ]);
    this.#kind.checked = sessionStorage.getItem("make") === "book";
    element("kinds").addEventListener("change", () => this.enter());
    for (const group of this.#design.querySelectorAll("details")) {
      group.addEventListener("toggle", () => group.open && group.scrollIntoView({ block: "nearest" }));
    }
    this.#answer.addEventListener("change", () => this.#showRoute());
    button("page-back").addEventListener("click", () => this.#turn(-1));
    button("page-on").addEventListener("click", () => this.#turn(1));
    button("download-made").addEventListener("click", () => this.download());
    button("download-book").addEventListener("click", () => this.download());
    button("download-cover").addEventListener("click", () => this.#downloadBook(true));
    for (const screen of ["play", "edit"]) {
      button(`${screen}-made`).addEventListener("click", async () => {
        const made = await this.#latest();
        if (made) await editor.open(made.name, made.view).then(() => go(screen));
      });
    }
  }

  enter() {
    const book = this.#kind.checked;
    sessionStorage.setItem("make", book ? "book" : "maze");
    for (const part of [this.#recipe, this.stage.element, element("answer-choice")]) part.hidden = book;
    for (const part of [this.#design, element("sheet"), element("pager")]) part.hidden = !book;
    this.#preview();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const pages = {
      ArrowLeft: () => button("page-back").click(),
      ArrowRight: () => button("page-on").click(),
    };
    return lookUp(this.#kind.checked ? pages : this.stage.keys, event);
  }

  async download() {
    if (this.#kind.checked) return this.#downloadBook(false);
    const made = await this.#latest();
    if (made) this.downloads.offer(made, this.#answer.checked);
  }

  /** @param {Menu} menu */
  #fillForms({ layouts, masks, generators, ends, papers, themes, pictures, colours, limits }) {
    const [recipe, design] = [this.#recipe, this.#design];
    element("layouts").append(...layoutTiles(layouts, "radio"));
    element("book-layouts").append(...layoutTiles(layouts, "checkbox"));
    element("masks").append(...masks.map((mask) => new Option(mask)));
    field(recipe, "algorithm").append(...options(generators));
    field(recipe, "ends").append(...options(ends));
    field(design, "paper").append(...options(papers));
    field(design, "themes").append(...themes.map(([name, words]) => new Option(inWords(words), name)));
    field(design, "cover_colour").append(...options(colours));
    for (const end of ["start_picture", "goal_picture"]) field(design, end).append(...options(pictures));
    for (const side of ["rows", "cols"]) field(recipe, side).max = `${limits.side}`;
    for (const size of ["smallest", "largest"]) field(design, size).max = `${limits.across}`;
    field(design, "count").max = `${limits.inBook}`;
    recipe.dataset.longest = design.dataset.longest = `${limits.text}`;
  }

  /** The maze that the form describes now, once its preview has come. */
  async #latest() {
    await this.#previewed;
    if (!this.made) toast(this.#refusal);
    return this.made;
  }

  /** @param {HTMLInputElement} control */
  #recipeChanged({ name }) {
    const [rows, cols] = [field(this.#recipe, "rows"), field(this.#recipe, "cols")];
    if (name === "rows" || name === "cols") this.#ownSize = null;
    if (name === "mask" || name === "layout") {
      this.#ownSize ??= { rows: rows.value, cols: cols.value };
      [rows.value, cols.value] = [this.#ownSize.rows, this.#ownSize.cols];
    }
    this.#preview();
  }

  /** @param {HTMLInputElement} control */
  #designChanged(control) {
    // Turn to the page that shows the change.
    const wanted = control.closest("[data-page]")?.getAttribute("data-page");
    const beforeRules = field(this.#design, "copyright").value.trim() ? 2 : 1;
    const puzzle = beforeRules + 1 + Number(field(this.#design, "how_to_play").checked);
    if (wanted === "puzzle") this.#page = Math.max(this.#page, puzzle);
    else if (wanted) this.#page = wanted === "rules" ? beforeRules + 1 : Number(wanted);
    this.#preview();
  }

  /** @param {boolean} cover */
  async #downloadBook(cover) {
    try {
      const design = await this.#bookForm();
      const { data } = await ask("book", { design, cover });
      const name = `${design.title?.slice(0, 100) ?? "Mazes"}${cover ? " cover" : ""}.pdf`;
      save(data, name);
      toast(`Downloaded ${name}.`);
    } catch (error) {
      toast(explain(this.#design, error));
    }
  }

  async #bookForm() {
    const design = await values(this.#design);
    design.layouts = new FormData(this.#design).getAll("layouts");
    return design;
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page = Math.max(this.#page + pages, COVER);
    this.#preview();
  }

  #preview() {
    this.#previewed = this.#refresh();
  }

  #refresh = coalesced(async () => {
    const book = this.#kind.checked;
    let notes = [];
    try {
      notes = await (book ? this.#showPage() : this.#showMaze());
      this.#refusal = "";
    } catch (error) {
      this.#refusal = explain(book ? this.#design : this.#recipe, error);
      this.made = null;
    }
    element("make-refusal").textContent = this.#refusal;
    element("make-refusal").hidden = !this.#refusal;
    element("make-notes").replaceChildren(...notes.map((/** @type {string} */ note) => make("li", {}, note)));
  });

  async #showMaze() {
    const round = field(this.#recipe, "layout").value === "round";
    element("rows-name").textContent = round ? "Rings" : "Rows";
    element("cols-name").textContent = round ? "Rooms in the first" : "Columns";
    const [recipe, ownSize] = [await values(this.#recipe), this.#ownSize];
    const { size, notes, ...view } = await ask("make", { recipe, widen: Boolean(ownSize) });
    if (ownSize && ownSize === this.#ownSize && (recipe.mask ?? "") === field(this.#recipe, "mask").value) {
      [field(this.#recipe, "rows").value, field(this.#recipe, "cols").value] = size;
      remember(this.#recipe);
    }
    this.made = { name: `${inWords(recipe.layout)} maze ${recipe.seed}`, view };
    this.stage.camera.fit(view.board.box);
    this.stage.show(view.board);
    this.#showRoute();
    element("make-words").textContent = `${view.board.words} · ${view.result}`;
    return notes;
  }

  #showRoute() {
    this.stage.setRoute((this.#answer.checked && this.made?.view.route) || null);
  }

  async #showPage() {
    // The page is noted first: the form may change while its pictures are read, and the two must match.
    const [asked, design] = [this.#page, await this.#bookForm()];
    const { picture, page, pages, notes } = await ask("page", { design, page: asked });
    if (this.#page === asked) this.#page = page;
    const image = find("sheet-picture", HTMLImageElement);
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([picture], { type: "image/png" }));
    const words = page === COVER ? `The cover, for ${count(pages, "page")}` : `Page ${page} of ${pages}`;
    element("make-words").textContent = image.alt = words;
    button("page-back").disabled = page === (design.cover ? COVER : 1);
    button("page-on").disabled = page === pages;
    button("download-cover").hidden = !design.cover;
    return notes;
  }
}
