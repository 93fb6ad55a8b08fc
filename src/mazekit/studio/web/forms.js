// What the studio's forms share: their values, their messages, and keeping them through a reload.

import { figure, make } from "../../viewers/web/dom.js";
import { icon } from "../../viewers/web/icons.js";
import { reason, Refusal, saving } from "./server.js";
import * as storage from "./storage.js";

const FILE = "file"; // the choice in a menu that shows the file input after it

/** @param {string} name such as "hunt-and-kill" */
export const inWords = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLFormElement} form */
const controls = (form) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, textarea")]);

/** @param {HTMLInputElement} control */
const labelOf = (control) => control.ariaLabel ?? control.labels?.[0].firstChild?.textContent?.trim();

/** @param {string[]} choices */
export const options = (choices) => choices.map((choice) => new Option(inWords(choice), choice));

/**
 * A tile for each layout, with the first chosen or, if they are checkboxes, all.
 * @param {string[]} layouts
 * @param {"radio" | "checkbox"} type
 */
export function layoutTiles(layouts, type) {
  return layouts.map((value, place) => {
    const input = make("input", { type, name: type === "radio" ? "layout" : "layouts", value });
    input.checked = !place || type === "checkbox";
    return make("label", {}, input, icon(value), inWords(value));
  });
}

/**
 * What is wrong with a field, in the words of its label; or nothing.
 * @param {HTMLInputElement} input
 */
export function problemWith(input) {
  if (!input.willValidate) return "";
  const [label, longest] = [labelOf(input), Number(input.form?.dataset.longest)];
  if (input.value.length > longest) return `${label} can have up to ${figure(longest)} characters.`;
  if (input.validity.valid) return "";
  if (input.type === FILE) return `Choose the ${label?.toLowerCase()}.`;
  const range = `from ${figure(Number(input.min))} to ${figure(Number(input.max))}`;
  return `${label} must be ${input.title || `a ${input.step ? "" : "whole "}number ${range}`}.`;
}

/**
 * A form's values by name, without the empty ones. The seed stays text, as it may be too large for a number.
 * @param {HTMLFormElement} form
 * @returns {Promise<Record<string, any>>}
 */
export async function values(form) {
  const cause = controls(form).map(problemWith).find(Boolean);
  if (cause) throw new Refusal({ cause });
  /** @type {Record<string, unknown>} */
  const found = {};
  for (const [name, text] of new FormData(form)) {
    const { type, nextElementSibling: picker } = field(form, name);
    if (text === "") continue;
    if (text === FILE && picker instanceof HTMLInputElement) found[name] = await bytesOf(picker);
    else if (type === "checkbox") found[name] = true;
    else
      found[name] = type === "number" || type === "range" ? Number(text) : `${text}`.replaceAll("\r\n", "\n");
  }
  return found;
}

/** @param {HTMLInputElement} picker */
async function bytesOf(picker) {
  try {
    return new Uint8Array((await picker.files?.[0].arrayBuffer()) ?? []);
  } catch {
    throw new Refusal({ cause: `${labelOf(picker)} has been moved or changed: choose it again.` });
  }
}

/**
 * What a refusal says, with the labels of a form's fields in place of the names of parameters.
 * @param {HTMLFormElement} form
 * @param {unknown} error
 */
export function explain(form, error) {
  const message = reason(error);
  const { parameter, problem, fixes } = /** @type {Refusal} */ (error);
  const label = (/** @type {string | null} */ name) => {
    const control = controls(form).find((each) => each.name === name?.replace(/^masks$/, "mask"));
    return control && (control.closest(".tiles")?.ariaLabel ?? labelOf(control));
  };
  const advice = fixes
    .filter((fix) => label(fix.parameter))
    .map((fix) => `${fix.remove ? "turn off" : "change"} “${label(fix.parameter)}” ${fix.when}`.trim());
  const cause = label(parameter) ? `“${label(parameter)}” ${problem}.` : message;
  return advice.length ? `${cause} To go on, ${advice.join(", or ")}.` : cause;
}

/**
 * Bring back a form's last values, keep each change and call back, and wire the button for a new seed.
 * @param {HTMLFormElement} form
 * @param {(changed: HTMLInputElement) => void} changed
 */
export async function follow(form, changed) {
  const shuffle = () => (field(form, "seed").value = `${Math.floor(Math.random() * 1e6)}`);
  shuffle();
  await restore(form);
  const update = (/** @type {HTMLInputElement} */ control) => {
    if (control.type === FILE) saving(storage.store(control.id, control.files?.[0]));
    remember(form);
    changed(control);
  };
  form.addEventListener("input", (event) => update(/** @type {HTMLInputElement} */ (event.target)));
  form.addEventListener("submit", (event) => event.preventDefault());
  field(form, "shuffle").addEventListener("click", () => {
    shuffle();
    update(field(form, "seed"));
  });
}

/** @param {HTMLInputElement} control */
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";
/** @param {HTMLInputElement} control */
const keyOf = (control) => (isTicked(control) ? `${control.name} ${control.value}` : control.name);

/** @param {HTMLFormElement} form */
export function remember(form) {
  const named = controls(form).filter((control) => control.name);
  const state = named.map((control) => [keyOf(control), isTicked(control) ? control.checked : control.value]);
  localStorage.setItem(form.id, JSON.stringify(Object.fromEntries(state)));
  refresh(form);
}

/** @param {HTMLFormElement} form */
async function restore(form) {
  const state = JSON.parse(localStorage.getItem(form.id) ?? "{}");
  for (const control of controls(form)) {
    const file = control.type === FILE && (await storage.load(control.id));
    if (file) {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      control.files = transfer.files;
    } else if (keyOf(control) in state) {
      Object.assign(control, { [isTicked(control) ? "checked" : "value"]: state[keyOf(control)] });
    }
  }
  refresh(form);
}

/**
 * Show the parts that depend on other fields.
 * @param {HTMLFormElement} form
 */
function refresh(form) {
  for (const control of controls(form)) {
    const menu = /** @type {HTMLSelectElement} */ (control.previousElementSibling);
    if (control.type === FILE) control.hidden = control.disabled = menu.value !== FILE;
    if (control.type === "range") control.style.setProperty("--done", `${100 * control.valueAsNumber}%`);
  }
  for (const group of form.querySelectorAll("fieldset")) {
    group.hidden = group.disabled = !field(form, group.dataset.needs ?? "").checked;
  }
}
