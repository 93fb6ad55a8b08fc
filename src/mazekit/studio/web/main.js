// Puts the studio together, and takes up the file or the entry that it should begin with.

import { find, isTaken } from "../../viewers/web/dom.js";
import { icon } from "../../viewers/web/icons.js";
import { Editor } from "./editor.js";
import { Downloads } from "./download.js";
import { EditScreen } from "./edit.js";
import { MakeScreen } from "./make.js";
import { OpenScreen } from "./open.js";
import { Opener } from "./opener.js";
import { PlayScreen } from "./play.js";
import { current, go, setScreens } from "./screens.js";
import { ask, Refusal } from "./server.js";
import * as storage from "./storage.js";
import { WatchScreen } from "./watch.js";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";
for (const element of document.querySelectorAll("[data-icon]")) {
  element.prepend(icon(element.getAttribute("data-icon") ?? ""));
}

const { menu, samples } = await ask("menu");
export const editor = new Editor();
const opener = new Opener(editor, menu);
const watch = new WatchScreen(editor, menu);
const downloads = new Downloads(menu, () => watch.searches);
export const screens = {
  open: new OpenScreen(editor, opener.drafts, samples),
  edit: new EditScreen(editor, opener),
  watch,
  play: new PlayScreen(editor),
  make: new MakeScreen(editor, menu, downloads),
};

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = other === system ? "" : other;
  localStorage.setItem("theme", root.dataset.theme);
  document.dispatchEvent(new Event("theme"));
}

async function download() {
  if (current === "make") return screens.make.download();
  await editor.settled;
  if (!editor.current) return;
  const { entry, source, view } = editor.current;
  downloads.offer({ name: entry.name, view, photo: view.onPhoto ? source.photo : null }, current !== "play");
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.key === "?" && !isTaken(event)) return () => find("keys-dialog", HTMLDialogElement).showModal();
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return null;
  const key = event.key.toLowerCase();
  if (key === "s") return download;
  if (current !== "edit" || Object(event.target).type === "number") return null;
  if (key === "y" || (key === "z" && event.shiftKey)) return () => editor.redo();
  return key === "z" ? () => editor.undo() : null;
}

/** The file that was named on the command line opens once; after a reload, the work on it goes on. */
async function begin() {
  const wanted = location.hash.slice(1);
  const [entries] = await Promise.all([storage.list(), screens.make.ready]);
  const [entry, draft] = ["entry", "draft"].map((key) =>
    entries.find(({ id }) => id === sessionStorage.getItem(key)),
  );
  if (entry) await editor.resume(entry);
  if (!editor.current) await editor.open(samples[0].name, samples[0], undefined, false);
  const known = sessionStorage.getItem("address") === location.search;
  sessionStorage.setItem("address", location.search);
  const { files, options, view, refusal } = known ? {} : await ask("first");
  if (files) return opener.read({ files, options }, view ?? Promise.reject(new Refusal(refusal)));
  go(Object.hasOwn(screens, wanted) ? wanted : "open");
  if (draft) await opener.drafts.resume(draft);
}

find("theme", HTMLElement).addEventListener("click", switchTheme);
find("download", HTMLElement).addEventListener("click", download);
find("next-download", HTMLElement).addEventListener("click", download);
find("show-keys", HTMLElement).addEventListener("click", () =>
  find("keys-dialog", HTMLDialogElement).showModal(),
);
document.addEventListener("keydown", (event) => {
  const action = shortcut(event);
  if (action) event.preventDefault();
  action?.();
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
}
editor.addEventListener("open", () => {
  const name = editor.current?.entry.name;
  find("name", HTMLElement).textContent = name ?? "";
  document.title = `${name} · mazekit studio`;
});
setScreens(screens);
await begin();
