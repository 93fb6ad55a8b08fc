// A recording at some tick. A move to any other, forwards or back, costs only the changes in between.

/** @import { Recording } from "./types.js" */

export class Playhead {
  tick = 0;

  /**
   * @param {Recording} recording
   * @param {Uint8Array} bare the states before its first change
   */
  constructor(recording, bare) {
    this.recording = recording;
    this.last = recording.changed.length - 1;
    this.counts = recording.entries && new Int32Array(bare.length);
    // One run through the recording notes what each change replaces, so that it can be taken back.
    const { cells, states } = recording;
    const now = bare.slice();
    this.replaced = new Uint8Array(cells.length);
    for (let change = 0; change < cells.length; change++) {
      this.replaced[change] = now[cells[change]];
      now[cells[change]] = states[change];
    }
    this.states = bare.slice();
  }

  /**
   * Go to a tick, and give the cells that may look different.
   * @param {number} wanted
   */
  seek(wanted) {
    const { recording, states, replaced, counts } = this;
    const tick = Math.min(wanted, this.last);
    const [cells, from, to] = [recording.cells, recording.changed[this.tick], recording.changed[tick]];
    for (let change = from; change < to; change++) states[cells[change]] = recording.states[change];
    for (let change = from - 1; change >= to; change--) states[cells[change]] = replaced[change];
    const touched = [cells.subarray(Math.min(from, to), Math.max(from, to))];
    if (counts && recording.entries) {
      const [before, after] = [recording.entries.made[this.tick], recording.entries.made[tick]];
      const entered = recording.entries.cells.subarray(Math.min(before, after), Math.max(before, after));
      for (const cell of entered) counts[cell] += Math.sign(after - before);
      touched.push(entered);
    }
    this.tick = tick;
    return touched;
  }
}
