// A player's walk over the server's table of moves. It knows headings, and nothing of walls or layouts.

/** @import { Board, Point } from "../../viewers/web/types.js" */

/**
 * Rooms are numbered from 0, and each has equally many sides.
 * @typedef {object} Graph
 * @property {Board} board
 * @property {Int32Array} cells of each room
 * @property {Int32Array} exits for each side of each room, the room that it leads to, or -1
 * @property {Int32Array} doors the cell that it passes through
 * @property {Uint8Array} bearings and its direction, in 256ths of a turn clockwise from east
 * @property {{ up: number, down: number } | null} stairs the sides that have no direction
 * @property {boolean} diagonal whether the sides after the first four are diagonal steps
 * @property {Float32Array | null} costs of entering each room
 * @property {Int32Array} onward for each room, the next on a cheapest route: itself at a goal, -1 with none
 * @property {number} start
 */

/** @typedef {{ room: number, angle: number }} Exit */

const DEGREE = Math.PI / 180;
const WIDEST = 68 * DEGREE; // between a key and an exit that it may take: a hexagon's 60 counts, a corner's 90 not
const ALIKE = 22 * DEGREE; // exits that fit a key so nearly as well are taken in turn
const ARROWS = [0, 90, 180, 270].map((degrees) => degrees * DEGREE);
const QUADRANT = 46 * DEGREE; // every direction is this near to an arrow
const STRAIGHT_SIDES = 4;

/**
 * @param {Exit} exit
 * @param {number} angle
 */
const off = (exit, angle) => Math.acos(Math.cos(exit.angle - angle));

/**
 * @param {Exit[]} exits
 * @param {number} angle
 */
function bestFits(exits, angle) {
  const best = Math.min(...exits.map((exit) => off(exit, angle)));
  return exits.filter((exit) => off(exit, angle) < Math.min(best + ALIKE, WIDEST));
}

export class Walker {
  moves = 0;
  cost = 0;

  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.room = graph.start;
    this.sides = graph.exits.length / graph.cells.length;
    /** The move at which each room was last left. */
    this.left = new Int32Array(graph.cells.length);
  }

  get won() {
    return this.graph.onward[this.room] === this.room;
  }

  /**
   * The room beyond a side of this one, or -1.
   * @param {number} side
   */
  beyond(side) {
    return this.graph.exits[this.room * this.sides + side];
  }

  /**
   * The ways out of this room, but for stairs.
   * @returns {Exit[]}
   */
  get exits() {
    const { bearings, stairs } = this.graph;
    return [...Array(this.sides).keys()]
      .filter((side) => this.beyond(side) >= 0 && side !== stairs?.up && side !== stairs?.down)
      .map((side) => ({
        room: this.beyond(side),
        angle: (bearings[this.room * this.sides + side] * Math.PI) / 128,
      }));
  }

  /**
   * The room that a key with this heading leads to, or -1.
   * @param {Point} heading
   */
  towards([right, down]) {
    const [exits, angle] = [this.exits, Math.atan2(down, right)];
    // In a round maze, an exit can lie between two that suit the arrows better. It takes its turn too.
    const reached = this.graph.diagonal ? exits : ARROWS.flatMap((arrow) => bestFits(exits, arrow));
    const between = exits.filter((exit) => !reached.includes(exit) && off(exit, angle) < QUADRANT);
    const choices = [...bestFits(exits, angle), ...between];
    choices.sort(
      (one, other) => this.left[one.room] - this.left[other.room] || off(one, angle) - off(other, angle),
    );
    return choices[0]?.room ?? -1;
  }

  /**
   * Step into a room beside this one. The result is the cell of the door between them.
   * @param {number} room
   */
  enter(room) {
    const { exits, doors, costs, diagonal } = this.graph;
    const exit = exits.indexOf(room, this.room * this.sides);
    const length = diagonal && exit % this.sides >= STRAIGHT_SIDES ? Math.SQRT2 : 1;
    this.cost += length * (costs?.[room] ?? 1);
    this.left[this.room] = ++this.moves;
    this.room = room;
    return doors[exit];
  }

  /**
   * The next rooms of a cheapest route.
   * @param {number} most
   */
  hint(most) {
    const { onward } = this.graph;
    const rooms = [];
    let room = this.room;
    while (rooms.length < most && ![-1, room].includes(onward[room])) rooms.push((room = onward[room]));
    return rooms;
  }

  /** A walker that has gone the cheapest way from the start. */
  best() {
    const best = new Walker(this.graph);
    for (const room of best.hint(Infinity)) best.enter(room);
    return best;
  }
}
