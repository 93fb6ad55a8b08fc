// A file that was not read, or a maze that cannot be used: why, and what to click to settle it.

import { find, make } from "../../viewers/web/dom.js";
import { suggestionButtons, wallButtons } from "./suggestions.js";
import { reason } from "./server.js";

/** @import { Refusal } from "./server.js" */
/** @import { Options, Upload } from "./types.js" */

const LINES = 14; // of the file, shown round the place
const COLUMNS = 400;
const SNIFFED = 1024; // bytes in which a zero shows that a file is not text
const MAX_EDITED = 300_000; // characters, past which a text box is too slow
const MAX_SYMBOLS = 12;

const card = find("refusal", HTMLElement);
find("refusal-close", HTMLElement).addEventListener("click", hideRefusal);

export function hideRefusal() {
  card.hidden = true;
}

/**
 * What a screen shows in place of a maze that it cannot use.
 * @param {unknown} error
 */
export const whyNot = (error) => [
  make("p", {}, reason(error)),
  make("a", { class: "button", href: "#edit" }, "Edit the maze"),
];

/**
 * @param {Refusal} refusal
 * @param {Upload} file
 * @param {Options} options that were tried
 * @param {{ retry: (options: Options) => void, fix: () => void }} actions
 */
export function showRefusal(refusal, { name, data }, options, { retry, fix }) {
  const { line, column, suggestions, message } = refusal;
  const text = data.subarray(0, SNIFFED).includes(0) ? "" : new TextDecoder().decode(data);
  const first = Math.max((line ?? 0) - LINES / 2, 1);
  const lines = text
    ? text
        .trimEnd()
        .split(/\r\n|\r|\n/, first + LINES - 1)
        .slice(first - 1)
    : [];
  const advice = refusal.fixes.some((fix) => fix.parameter === "beside")
    ? " Choose or drop them all at once."
    : "";
  const place = line ? `Line ${line}${column ? `, column ${column}` : ""}. ` : "";
  find("refusal-title", HTMLElement).textContent = suggestions.length
    ? `One question about ${name}`
    : `${name} was not opened`;
  find("refusal-cause", HTMLElement).textContent = place + message + advice;

  const listing = find("refusal-text", HTMLElement);
  listing.hidden = !lines.length;
  listing.replaceChildren(...lines.map((words, at) => row(first + at, words, first + at === line, column)));
  find("refusal-suggestions", HTMLElement).replaceChildren(...suggestionButtons(suggestions, retry));
  const symbols = [...new Set(lines.join(""))];
  const asked = suggestions.some((suggestion) => "wall" in suggestion.options) || Boolean(options.wall);
  const offered = asked && symbols.length > 2 && symbols.length <= MAX_SYMBOLS ? symbols : [];
  find("refusal-walls", HTMLElement).replaceChildren(...wallButtons(offered, options.wall, retry));
  find("fix-text", HTMLElement).hidden = !text || text.length > MAX_EDITED;
  find("fix-text", HTMLElement).onclick = fix;
  card.hidden = false;
  card.focus();
  listing.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "center" });
}

/**
 * @param {number} number
 * @param {string} words
 * @param {boolean} faulty
 * @param {number | null} column
 */
function row(number, words, faulty, column) {
  const letters = [...words.slice(0, 2 * Math.max(COLUMNS, column ?? 0))];
  const at = faulty && column ? column - 1 : letters.length;
  const mark = faulty && column ? [make("mark", {}, letters[at] ?? " ")] : [];
  const code = make("code", {}, letters.slice(0, at).join(""), ...mark, letters.slice(at + 1).join(""));
  return make(
    "div",
    faulty ? { class: "faulty", "aria-current": "true" } : {},
    make("span", {}, `${number}`),
    code,
  );
}
