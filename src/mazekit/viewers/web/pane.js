// One search of a player: its name, its stage, its figures, and how it works.

import { figure, make } from "./dom.js";
import { Reel } from "./reel.js";
import { Stage } from "./stage.js";

/** @import { Camera } from "./camera.js" */
/** @import { Film, Showing } from "./types.js" */

export class Pane {
  #figures = make("p", { class: "figures" });
  #ending = make("p", { class: "ending" });

  /**
   * @param {Showing} showing
   * @param {Film} film
   * @param {Camera} camera
   */
  constructor(showing, film, camera) {
    this.showing = showing;
    this.film = film;
    this.reel = new Reel(film, showing.board.states);
    this.stage = new Stage(camera);
    this.stage.counts = this.reel.counts;
    this.stage.show({ ...showing.board, states: this.reel.states });
    this.#ending.classList.toggle("good", film.good);
    this.element = make(
      "section",
      { class: showing.films.length > 1 ? "pane racing" : "pane", "aria-label": film.name },
      make(
        "header",
        {},
        make("h2", { title: `${film.name}. ${film.about}` }, film.name),
        make("p", { class: "about" }, film.about),
      ),
      this.stage.element,
      make("footer", {}, this.#figures, this.#ending),
    );
    this.#describe();
  }

  /** @param {number} tick */
  seek(tick) {
    const { reel, stage } = this;
    if (Math.min(tick, reel.last) === reel.tick) return;
    for (const cells of reel.seek(tick)) stage.touch(cells);
    this.#describe();
  }

  /** Where the search is now, if it is in one place. */
  get mouse() {
    const cell = this.film.mouse?.[this.reel.tick];
    return cell ? this.stage.centre(cell) : null;
  }

  #describe() {
    const { film, reel, stage, showing } = this;
    const over = reel.tick === reel.last;
    stage.pin("mouse", this.mouse);
    stage.setRoute(over ? film.route : null);
    const [time, visited] = [film.time[reel.tick], film.visited[reel.tick]];
    const parts = showing.films.length > 1 ? [make("span", {}, `${figure(time)} expanded`)] : [];
    if (film.visited[reel.last]) {
      const share = Math.round((100 * visited) / showing.floor);
      parts.push(make("span", { class: "visited" }, `${figure(visited)} visited (${share}%)`));
    }
    if (over && film.result) parts.push(make("span", {}, film.result));
    this.#figures.replaceChildren(...parts);
    this.#ending.textContent = over ? film.ending : "";
  }
}
