// Outlines on a grid of 24 by 24.

const RING = "M21 12a9 9 0 1 1-18 0a9 9 0 0 1 18 0";

export const ICONS = {
  back: "M15 5l-7 7l7 7",
  book: "M12 6.5c-2-1.7-5-2-8.5-1.5v13c3.5-.5 6.5-.2 8.5 1.5c2-1.7 5-2 8.5-1.5V5c-3.5-.5-6.5-.2-8.5 1.5v13",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M4 10h16M8 3v4M16 3v4",
  clock: `${RING}M12 7v5l3 2`,
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  flag: "M6 21V4h12l-3 4.5l3 4.5H6",
  forward: "M9 5l7 7l-7 7",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  grid: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7v.1`,
  more: "M4 7h16M4 12h16M4 17h16",
  pause: "M8.5 5v14M15.5 5v14",
  pencil: "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5",
  people:
    "M12.5 8a3.5 3.5 0 1 1-7 0a3.5 3.5 0 0 1 7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 15.2c1.8 1 3 2.7 3 4.8",
  play: "M8 5l11 7l-11 7z",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  redo: "M15 5l5 5l-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  share: "M12 15V3M8 7l4-4l4 4M5 12v6a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6",
  star: "M12 3.5l2.6 5.5l6 .8l-4.4 4.2l1.1 6L12 17l-5.3 3l1.1-6L3.4 9.8l6-.8z",
  stats: "M6 20v-7M12 20V4M18 20V9",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
  track: "M10 3L6 21M14 3l4 18M7.5 6.5h9M5.5 11.5h13M3.5 17.5h17",
  undo: "M9 5l-5 5l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2",
  wall: "M11 3v18M12 3v18M13 3v18M7 7H3v10h4M17 7h4v10h-4",
  zoom: "M17 10.5a6.5 6.5 0 1 1-13 0a6.5 6.5 0 0 1 13 0M15.3 15.3L20 20M10.5 8v5M8 10.5h5",
};

/** @typedef {keyof typeof ICONS} IconName */
