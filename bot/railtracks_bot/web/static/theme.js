// Light or dark: the system's choice, until the player makes their own.

import { keep, recall } from "./stored.js";

const root = document.documentElement;
root.dataset.theme = recall("theme") ?? "";

export function flipTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  keep("theme", (root.dataset.theme = dark ? "light" : "dark"));
}
