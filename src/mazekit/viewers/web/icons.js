// The icons, each one path on a square of 24.

/** @type {Record<string, string>} */
const OUTLINES = {
  logo: "M8 3h13v13M16 21H3V8M8 8h8v4M8 12v4h8M12 12v4",
  open: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  edit: "M4 20l1-4.5L16.5 4a2.1 2.1 0 0 1 3.5 3.5L8.5 19zM14.5 6l3.5 3.5",
  watch:
    "M2.5 12C5 7.5 8.2 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.7 6.5-9.5 6.5s-7-2-9.5-6.5zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  game: "M7.5 7h9a5.5 5.5 0 0 1 0 11c-2 0-2.5-2-4.5-2s-2.5 2-4.5 2a5.5 5.5 0 0 1 0-11zM7.5 10.5v4M5.5 12.5h4M15.5 11h.01M18 13.5h.01",
  make: "M10 4l1.9 5.6L17.5 12l-5.6 2L10 20l-1.9-6L2.5 12l5.6-2.4zM19 3v4M17 5h4M19 17v3M17.5 18.5h3",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H11",
  redo: "M15.5 5L20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H13",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  keys: "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01M8 14.5h8",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  wall: "M3.5 5h17v14h-17zM3.5 9.7h17M3.5 14.3h17M12 5v4.7M8 9.7v4.6M16 9.7v4.6M12 14.3V19",
  passage:
    "M8 19l-4-4a1.5 1.5 0 0 1 0-2l9-9a1.5 1.5 0 0 1 2 0l5 5a1.5 1.5 0 0 1 0 2l-8 8M8 19h12M8.5 8.5l7 7",
  cost: "M2.5 19L9 7l4 7 2.5-3.5 6 8.5z",
  start: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM10.5 9.5l4 2.5-4 2.5z",
  goal: "M6 21V4M6 4.5h12.5l-3 4 3 4H6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  restart: "M4.5 4.5V10H10M5 10a7.5 7.5 0 1 1 0 4.5",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  up: "M6 14.5l6-6 6 6",
  down: "M6 9.5l6 6 6-6",
  end: "M6.5 6l6 6-6 6M17.5 6v12",
  out: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 20h14",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-2.8-3-6a6 6 0 0 1 12 0c0 3.2-3 4-3 6z",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  paste: "M9 3.5h6V7H9zM9 5H7a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V7a2 2 0 0 0-2-2h-2",
  close: "M6 6l12 12M18 6L6 18",
  alert: "M12 4l9.5 16h-19zM12 10.5v4M12 17.2h.01",
  square: "M4.5 4.5h15v15h-15z",
  hex: "M12 3l7.8 4.5v9L12 21l-7.8-4.5v-9z",
  triangle: "M12 4l9 15.5H3z",
  round: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  stairs: "M3 20h5v-5h4.5v-5H17V5h4",
};

/** @type {Record<string, string>} */
const SOLIDS = {
  play: "M8.5 5.5v13L19 12z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  star: "M12 4.5l2.2 4.9 5.3.6-3.9 3.6 1 5.2-4.6-2.6-4.6 2.6 1-5.2L4.5 10l5.3-.6z",
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.setAttribute("class", name in SOLIDS ? "icon solid" : "icon");
  const path = picture.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", SOLIDS[name] ?? OUTLINES[name]);
  return picture;
}
