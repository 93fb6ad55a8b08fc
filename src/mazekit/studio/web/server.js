// Asking the server for a job, and saying so when it is slow or has gone.

import { find } from "../../viewers/web/dom.js";
import { pack, unpack } from "../../viewers/web/wire.js";
import { toast } from "./toasts.js";

/** @import { Suggestion } from "./types.js" */

const ROOT = new URL("../../", import.meta.url); // its path holds the token
const PULSE = 3000; // ms between checks that the server is there
const SLOW = 1500; // ms, after which a job can be stopped
const STOPPED =
  "The studio has stopped. Your mazes are kept in this browser: run mazekit studio again to go on.";
const REPLACED =
  "The studio was started again, at a new address. Open the one that it printed: your mazes are there.";

/** A job that was not done, and why. */
export class Refusal extends Error {
  /** @type {string | null} the one whose value is wrong, and of which `problem` is said */
  parameter = null;
  problem = "";
  /** @type {{ parameter: string, remove: boolean, when: string }[]} the fields that would settle it */
  fixes = [];
  /** @type {Suggestion[]} other ways to read a file */
  suggestions = [];
  /** @type {number | null} */
  line = null;
  /** @type {number | null} */
  column = null;
  /** Whether a stroke merely had nothing to do. */
  unchanged = false;

  /** @param {{ cause: string }} told as `error_messages.py` gives it */
  constructor({ cause, ...details }) {
    super(cause);
    Object.assign(this, details);
  }
}

/** @param {string} words why the server cannot be reached, or nothing if it can */
function tellGone(words) {
  find("gone", HTMLElement).hidden = !words;
  const element = find("gone-words", HTMLElement);
  if (element.textContent !== words) element.textContent = words;
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function reach(path, request = {}) {
  let words = STOPPED;
  try {
    const response = await fetch(new URL(path, ROOT), request);
    const body = await response.arrayBuffer();
    words = response.status === 403 ? REPLACED : "";
    if (!words) {
      tellGone("");
      return { response, body };
    }
  } catch {
    if (request.signal?.aborted) throw new Refusal({ cause: "It was stopped before it was done." });
  }
  tellGone(words);
  throw new Refusal({ cause: "The studio is not running, so that was not done." });
}

let waiting = 0;

/**
 * Show that the page is busy until this is done.
 * @template Result
 * @param {Promise<Result>} work
 */
export function busyWith(work) {
  document.body.classList.toggle("busy", ++waiting > 0);
  return work.finally(() => document.body.classList.toggle("busy", --waiting > 0));
}

/**
 * Wait until the browser has stored something, and say so if it would not.
 * @param {Promise<void>} storing
 */
export function saving(storing) {
  const warn = () => void toast("This browser will not keep your work. Download it before you leave.");
  return busyWith(storing).catch(warn);
}

/**
 * @param {string} job
 * @param {object} message
 * @returns {Promise<any>}
 */
export async function ask(job, message = {}) {
  const stopper = new AbortController();
  let hide = () => {};
  const offer = () => (hide = toast("Still working…", ["Stop", () => stopper.abort()], true));
  const timer = setTimeout(offer, SLOW);
  try {
    const request = { method: "POST", body: pack(message), signal: stopper.signal };
    const { response, body } = await busyWith(reach(`jobs/${job}`, request));
    if (response.ok) return unpack(body);
    throw new Refusal(JSON.parse(new TextDecoder().decode(body)));
  } finally {
    clearTimeout(timer);
    hide();
  }
}

/**
 * What a refusal says. Any other error is a fault, and goes on its way.
 * @param {unknown} error
 */
export function reason(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/**
 * Run a task at each call, but never two at once: calls that come meanwhile become one more run.
 * Each call's result resolves when the last run has ended.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  const run = async () => {
    while (wanted) {
      wanted = false;
      await task();
    }
  };
  return () => {
    wanted = true;
    return (running ??= busyWith(run()).finally(() => (running = null)));
  };
}

setInterval(() => document.hidden || reach("pulse").catch(reason), PULSE);
