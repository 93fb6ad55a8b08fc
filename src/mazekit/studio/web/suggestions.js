// Buttons that read a file again in another way.

import { make } from "../../viewers/web/dom.js";
import { toast } from "./toasts.js";

/** @import { Suggestion, Options } from "./types.js" */

/**
 * @param {Suggestion[]} suggestions
 * @param {(options: Options) => void} choose
 */
export function suggestionButtons(suggestions, choose) {
  return suggestions.map(({ words, options, asks }) => {
    if (asks) return question(words, (number) => choose({ ...options, [asks]: number }));
    const button = make("button", { type: "button" }, words);
    button.addEventListener("click", () => choose(options));
    return button;
  });
}

/**
 * @param {string} words
 * @param {(number: number) => void} answer
 */
function question(words, answer) {
  const input = make("input", { type: "number", min: "1", max: "100000", value: "1", required: "" });
  const form = make(
    "form",
    { class: "inline", novalidate: "" },
    make("label", { class: "inline" }, words, input),
    make("button", {}, "Open"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.validity.valid) answer(input.valueAsNumber);
    else toast("Give the page as a whole number, counting from 1.");
  });
  return form;
}

/**
 * A button for each symbol, which adds it to those that are wall or takes it away.
 * @param {string[]} symbols
 * @param {unknown} wall those that have been named so far
 * @param {(options: Options) => void} choose
 */
export function wallButtons(symbols, wall, choose) {
  if (symbols.length < 2) return [];
  const named = typeof wall === "string" ? [...wall] : [];
  const buttons = symbols.map((symbol) => {
    const on = named.includes(symbol);
    const name = symbol === " " ? "space" : symbol;
    const attributes = {
      type: "button",
      class: "symbol",
      "aria-pressed": `${on}`,
      "aria-label": `Wall is ${name}`,
    };
    const button = make("button", attributes, name);
    const chosen = on ? named.filter((other) => other !== symbol) : [...named, symbol];
    button.addEventListener("click", () => choose({ wall: chosen.join("") || null }));
    return button;
  });
  return [make("p", {}, "Or say which symbols are wall:"), ...buttons];
}
