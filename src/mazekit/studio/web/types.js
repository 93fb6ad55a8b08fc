// What the server's jobs answer, and what the browser keeps.

/** @import { Board, Route } from "../../viewers/web/types.js" */

/**
 * A maze as the server packed it. The page keeps it and sends it back, and never looks inside.
 * @typedef {Uint8Array} Maze
 */

/** @typedef {{ name: string, data: Uint8Array }} Upload */
/** @typedef {Record<string, unknown>} Options the keywords of `mazekit.read` */
/** @typedef {{ words: string, options: Options, asks?: string }} Suggestion `asks` names a number to be given */

/**
 * How a file was read.
 * @typedef {object} Reading
 * @property {[name: string, value: string][]} facts
 * @property {string[]} notes
 * @property {Suggestion[]} others
 * @property {string[]} symbols that could be named as wall
 */

/**
 * A maze and its shortest route, ready to show.
 * @typedef {object} Solved
 * @property {Maze} maze
 * @property {Board} board
 * @property {Route | null} route
 * @property {string} result
 * @property {[name: string, value: number][]} figures
 * @property {number} pace how far a key moves the cursor
 * @property {boolean} stairs whether it has floors to join
 * @property {string[]} formats that may be able to hold it
 * @property {boolean} diagonals whether such steps have a meaning here
 */

/** @typedef {Solved & { reading: Reading, photo: Uint8Array | null }} Opened */

/**
 * A stroke of a tool through some points.
 * @typedef {{ tool: string, points: number[][], cost: number }} Edit
 */

/**
 * Where a work came from. It never changes.
 * @typedef {{ files: Upload[], options: Options, reading: Reading | null, photo: Uint8Array | null }} Origin
 */

/**
 * A maze with its history.
 * @typedef {object} Work
 * @property {string} id
 * @property {string} name
 * @property {string} words
 * @property {Maze[]} history
 * @property {number} at the place in the history
 * @property {boolean} diagonal
 * @property {number} saved when, in ms; 0 if never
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
 * @property {{ name: string, suffix: string }[]} formats
 * @property {{ bytes: number, cells: number, searches: number }} limits
 */

export {};
