// One search of a player: its name, its stage, its figures, and how it works.

import { figure, make } from "./dom.js";
import { Playhead } from "./playhead.js";
import { Stage } from "./stage.js";

/** @import { Camera } from "./camera.js" */
/** @import { Recording, Playback } from "./types.js" */

export class Pane {
  #figures = make("p", { class: "figures" });
  #ending = make("p", { class: "ending" });

  /**
   * @param {Playback} playback
   * @param {Recording} recording
   * @param {Camera} camera
   */
  constructor(playback, recording, camera) {
    this.playback = playback;
    this.recording = recording;
    this.playhead = new Playhead(recording, playback.board.states);
    this.stage = new Stage(camera);
    this.stage.counts = this.playhead.counts;
    this.stage.show({ ...playback.board, states: this.playhead.states });
    this.#ending.classList.toggle("good", recording.good);
    this.element = make(
      "section",
      { class: playback.recordings.length > 1 ? "pane racing" : "pane", "aria-label": recording.name },
      make(
        "header",
        {},
        make("h2", { title: `${recording.name}. ${recording.about}` }, recording.name),
        make("p", { class: "about" }, recording.about),
      ),
      this.stage.element,
      make("footer", {}, this.#figures, this.#ending),
    );
    this.#describe();
  }

  /** @param {number} tick */
  seek(tick) {
    const { playhead, stage } = this;
    if (Math.min(tick, playhead.last) === playhead.tick) return;
    for (const cells of playhead.seek(tick)) stage.touch(cells);
    this.#describe();
  }

  /** Where the search is now, if it is in one place. */
  get mouse() {
    const cell = this.recording.mouse?.[this.playhead.tick];
    return cell ? this.stage.centre(cell) : null;
  }

  #describe() {
    const { recording, playhead, stage, playback } = this;
    const over = playhead.tick === playhead.last;
    stage.pin("mouse", this.mouse);
    stage.setRoute(over ? recording.route : null);
    const [time, visited] = [recording.time[playhead.tick], recording.visited[playhead.tick]];
    const parts = playback.recordings.length > 1 ? [make("span", {}, `${figure(time)} expanded`)] : [];
    if (recording.visited[playhead.last]) {
      const share = Math.round((100 * visited) / playback.floor);
      parts.push(make("span", { class: "visited" }, `${figure(visited)} visited (${share}%)`));
    }
    if (over && recording.result) parts.push(make("span", {}, recording.result));
    this.#figures.replaceChildren(...parts);
    this.#ending.textContent = over ? recording.ending : "";
  }
}
