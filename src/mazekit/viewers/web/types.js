// What `viewers/board.py` and `viewers/recording.py` send. Lengths are in the maze's units: a cell is about 1.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */

/**
 * Lines and arcs, five numbers each: x and y of one end, of the other, and the radians turned between.
 * @typedef {Float32Array} Strokes
 */

/**
 * How a maze falls on a stage: the point (x, y) is at pixel (left + x * scale, top + y * scale).
 * @typedef {{ scale: number, left: number, top: number, width: number, height: number }} View
 */

/**
 * Cells in rows and columns, whose edges are `xs` and `ys`. A cell is `first + row * pitch + column`.
 * @typedef {{ xs: Float32Array, ys: Float32Array, first: number, pitch: number, ruled: boolean }} Grid
 */

/**
 * Cells of any shape, each with a centre and an outline of equally many strokes.
 * @typedef {object} Mosaic
 * @property {Int32Array} cells
 * @property {Float32Array} centres
 * @property {Strokes} outlines
 * @property {Strokes | null} ground the rooms' outlines, to be shaded where corridors are narrower than they
 * @property {boolean} ruled whether the cells are whole tiles of wall or floor, and not rooms
 */

/**
 * Walls as lines. With `doors`, a wall stands only while whether its door is open matches `whenOpen`.
 * @typedef {{ strokes: Strokes, width: number, doors?: Int32Array, whenOpen?: Uint8Array }} Walls
 */

/** @typedef {{ strokes: Strokes, width: number }} Line */
/** @typedef {Line & { clearings: Line[], climbs: Line[] }} Route */
/** @typedef {{ x: number, y: number, kind: string, text: string, height: number }} Sign */

/**
 * A maze, ready to paint.
 * @typedef {object} Board
 * @property {string} words what it is, for whoever cannot see it
 * @property {Box} box
 * @property {Grid | Mosaic} tiles
 * @property {Uint8Array} states for each cell, an index into `stateNames`
 * @property {string[]} stateNames each state's name, which is also that of its colour in `theme.css`
 * @property {Float32Array | null} costs for each cell
 * @property {Walls | null} walls
 * @property {Sign[]} signs
 * @property {number} corridor the width of a passage
 * @property {Point | null} start
 * @property {Point[]} goals
 * @property {number} endSize the share of a room that the ends may cover, and leave its stairs clear
 * @property {Patch} [patch] how it differs from the board before it
 */

/**
 * The tiles of a mosaic that an edit has changed, by their places in it, and their new outlines.
 * @typedef {{ tiles: Int32Array, outlines: Strokes }} Patch
 */

/**
 * A search, as the changes that it makes to a board. Arrays "by tick" begin with the bare maze.
 * @typedef {object} Recording
 * @property {string} name
 * @property {string} about how it works, in a line
 * @property {Int32Array} cells the cell of each change
 * @property {Uint8Array} states and its new state
 * @property {Int32Array} changed by tick: how many changes have been made
 * @property {Int32Array} time by tick: the step, or the cells expanded
 * @property {Int32Array} visited by tick
 * @property {Int32Array | null} mouse by tick: the cell that it is on, or 0
 * @property {{ cells: Int32Array, made: Int32Array } | null} entries the cells entered, and by tick how many
 * @property {Route | null} route
 * @property {string} result the route's figures
 * @property {string} ending the last word
 * @property {boolean} good whether that is good news
 */

/**
 * The calls of a recursive search. Tick 1 shows its first event. A line is 0 where it is not known.
 * @typedef {object} Stack
 * @property {Int32Array} calls by event: the call that begins or returns
 * @property {Uint8Array} returns by event: which of the two
 * @property {Int32Array} probes by tick: a cell that is looked at and not entered, or 0
 * @property {string[]} labels by call, as are the six below
 * @property {Int32Array} callers or -1
 * @property {Int32Array} depths
 * @property {Int32Array} results an index into `outcomes`
 * @property {Int32Array} lines where its function begins
 * @property {Int32Array} callLines
 * @property {Int32Array} returnLines
 * @property {string[]} outcomes such as "returns True"
 * @property {string} source
 * @property {string} output
 * @property {{ time: number, cell: number, message: string } | null} fault
 */

/**
 * Recordings of one board, on one clock.
 * @typedef {object} Playback
 * @property {string} title
 * @property {Board} board
 * @property {Recording[]} recordings
 * @property {string} unit what the clock counts
 * @property {number} rate ticks a second
 * @property {number} floor how many cells could be visited
 * @property {[style: string, name: string][]} key
 * @property {Stack | null} stack of the one recording, if it is shown
 */

export {};
