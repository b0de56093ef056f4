// Outlines on a grid of 24 by 24.

const RING = "M21 12a9 9 0 1 1-18 0a9 9 0 0 1 18 0";

export const ICONS = {
  back: "M15 5l-7 7l7 7",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M4 10h16M8 3v4M16 3v4",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  flag: "M6 21V4h12l-3 4.5l3 4.5H6",
  forward: "M9 5l7 7l-7 7",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.7v.1`,
  hint: "M10 21h4M9 17.5h6v-1c0-2 3-3.5 3-7.5a6 6 0 0 0-12 0c0 4 3 5.5 3 7.5z",
  more: "M4 7h16M4 12h16M4 17h16",
  redo: "M15 5l5 5l-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  share: "M12 15V3M8 7l4-4l4 4M5 12v6a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6",
  stats: "M6 20v-7M12 20V4M18 20V9",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
  track: "M10 3L6 21M14 3l4 18M7.5 6.5h9M5.5 11.5h13M3.5 17.5h17",
  undo: "M9 5l-5 5l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2",
};

/** @typedef {keyof typeof ICONS} IconName */
