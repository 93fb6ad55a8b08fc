// The exported page: one player, for the playback that the page carries.

import { find } from "./dom.js";
import { Player } from "./player.js";
import { unpack } from "./wire.js";

const letters = atob(find("playback", HTMLScriptElement).text);
const bytes = new Uint8Array(letters.length);
for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
const playback = unpack(await new Response(inflated).arrayBuffer());

const player = new Player();
find("page", HTMLElement).append(player.element);
player.load(playback);

// Far down a notebook or a feedback page, it waits for its reader.
const arrival = new IntersectionObserver(
  (sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    arrival.disconnect();
    player.begin();
  },
  { threshold: 0.3 },
);
arrival.observe(player.element);
