// What the server's jobs answer, and what the browser keeps.

/** @import { Board, Route } from "../../viewers/web/types.js" */

/**
 * A maze with its edits, the way that it was read and the rule of movement, as `document.py` packs them.
 * The page keeps it and sends it back, and never looks inside.
 * @typedef {Uint8Array} MazeDocument
 */

/** @typedef {{ name: string, data: Uint8Array }} Upload */
/** @typedef {Record<string, unknown>} Options the keywords of `mazekit.read` */
/** @typedef {{ words: string, options: Options, asks?: string }} Suggestion `asks` names a number to be given */

/**
 * How a file was read.
 * @typedef {object} Reading
 * @property {[name: string, value: string][]} facts
 * @property {string[]} notes what was assumed, ignored or moved
 * @property {Suggestion[]} others
 * @property {string[]} symbols that could be named as wall
 * @property {[x: number, y: number, kind: string][]} [candidates] places on a photo that may be its ends
 */

/**
 * A document, and all that the page shows of it.
 * @typedef {object} View
 * @property {MazeDocument} document
 * @property {Board} board
 * @property {Route | null} route
 * @property {string} result
 * @property {[name: string, value: number][]} figures
 * @property {number} pace how far a key moves the cursor
 * @property {boolean} stairs whether it has floors to join
 * @property {string[]} formats that may be able to hold it
 * @property {boolean | null} diagonal whether such steps are allowed; null where they have no meaning
 * @property {boolean} onPhoto whether the source's photo lies under it
 * @property {Options} options that it was read with
 * @property {Reading | null} reading
 */

/** @typedef {View & { photo: Uint8Array | null, notes?: string[] }} Opened a view of a file that was just read */

/**
 * A stroke of a tool through some points. `goal` is the number of the goal that is being dragged.
 * @typedef {{ tool: string, points: number[][], cost?: number, goal?: number }} Stroke
 */

/**
 * The files that a document was read from. A draft has its `options` here, and so has a maze from 0.2.0.
 * @typedef {{ files: Upload[], photo: Uint8Array | null, options?: Options, reading?: Reading | null }} Source
 */

/**
 * One of "Your mazes": a document with its history, or else a draft.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {string} words
 * @property {MazeDocument[]} history
 * @property {number} at the place in the history
 * @property {number} saved when, in ms; 0 if never
 * @property {string} [draft] text that has not been opened as a maze yet
 * @property {boolean} [diagonal] only 0.2.0 kept this here, and not in the documents
 */

/**
 * What this mazekit offers.
 * @typedef {object} Menu
 * @property {{ name: string, title: string, about: string }[]} searches
 * @property {string[]} layouts
 * @property {string[]} generators
 * @property {string[]} ends
 * @property {string[]} masks
 * @property {string[]} papers
 * @property {[name: string, words: string][]} themes
 * @property {string[]} pictures
 * @property {string[]} colours
 * @property {{ name: string, suffix: string }[]} formats
 * @property {Record<"bytes" | "cells" | "searches" | "side" | "across" | "inBook" | "text", number>} limits
 */

export {};
