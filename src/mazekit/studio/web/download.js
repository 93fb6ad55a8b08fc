// The dialog that offers a maze as a picture, an animation or a file.

import { find, make } from "../../viewers/web/dom.js";
import { options } from "./forms.js";
import { ask, reason } from "./server.js";

/** @import { Menu, View } from "./types.js" */

/** @typedef {{ name: string, view: View, photo?: Uint8Array | null }} Subject */

const PICTURES = {
  png: "for sharing",
  svg: "sharp at any size",
  pdf: "for printing",
  txt: "plain characters",
};
const ANIMATIONS = { gif: "for slides and chats", html: "a page with this player" };
const KEPT = 60_000; // ms for the browser to fetch a download from memory

/**
 * Hand bytes to the browser, as a file.
 * @param {BlobPart} data
 * @param {string} name
 */
export function save(data, name) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

/**
 * @param {string} words
 * @param {boolean} refused
 */
function tell(words, refused = false) {
  const note = find("download-note", HTMLElement);
  note.textContent = words;
  note.classList.toggle("refused", refused);
}

/**
 * A button that downloads the result of a job.
 * @param {string} name
 * @param {string} about
 * @param {() => { job: string, file: string, message: object }} order
 */
function offerButton(name, about, order) {
  const words = [make("strong", {}, name), " ", make("span", {}, about)];
  const button = make("button", { type: "button", value: name }, ...words);
  button.addEventListener("click", async () => {
    const { job, file, message } = order();
    tell(`Making ${file}…`);
    try {
      const { data, notes = [] } = await ask(job, message);
      save(data, file);
      tell([`Downloaded ${file}.`, ...notes].join(" "));
    } catch (error) {
      tell(reason(error), true);
    }
  });
  return button;
}

export class Downloads {
  /**
   * @param {Menu} menu
   * @param {() => string[]} searches those that are chosen to be watched
   */
  constructor(menu, searches) {
    this.menu = menu;
    this.searches = searches;
    const paper = find("paper", HTMLSelectElement);
    paper.append(...options(menu.papers));
    paper.value = localStorage.getItem("paper") ?? paper.value;
    paper.addEventListener("change", () => localStorage.setItem("paper", paper.value));
  }

  /**
   * @param {Subject} subject
   * @param {boolean} withRoute
   */
  offer({ name, view, photo }, withRoute) {
    const { document } = view;
    const [stem, searches] = [name.replace(/\.\w{1,5}$/, ""), this.searches()];
    const route = find("with-route", HTMLInputElement);
    const paper = find("paper", HTMLSelectElement);
    const hasText = "xs" in view.board.tiles;
    const pictures = Object.entries(PICTURES)
      .filter(([kind]) => kind !== "txt" || hasText)
      .map(([kind, about]) =>
        offerButton(kind.toUpperCase(), about, () => ({
          job: "picture",
          file: `${stem} ${route.checked ? "solved" : "drawn"}.${kind}`,
          message: { document, suffix: `.${kind}`, route: route.checked, paper: paper.value, photo },
        })),
      );
    const animations = Object.entries(ANIMATIONS).map(([kind, about]) =>
      offerButton(kind.toUpperCase(), about, () => ({
        job: "animation",
        file: `${stem} search.${kind}`,
        message: { document, suffix: `.${kind}`, searches, title: name },
      })),
    );
    const formats = this.menu.formats
      .filter((format) => view.formats.includes(format.name))
      .map(({ name: format, suffix }) =>
        offerButton(format, suffix, () => ({
          job: "file",
          file: stem + suffix,
          message: { document, format },
        })),
      );
    for (const [id, buttons] of Object.entries({ pictures, animations, formats })) {
      find(id, HTMLElement).replaceChildren(...buttons);
    }
    const titles = this.menu.searches.filter((search) => searches.includes(search.name));
    find("animated", HTMLElement).textContent = titles.map(({ title }) => title).join(", ");
    find("download-title", HTMLElement).textContent = `Download ${name}`;
    route.checked = withRoute && Boolean(view.route);
    route.disabled = !view.route;
    find("route-words", HTMLElement).textContent = view.route ? "With the route" : "It has no route to draw";
    tell("");
    find("download-dialog", HTMLDialogElement).showModal();
  }
}
