// Light or dark: the system's choice, until the player makes their own.

import { load, store } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
system.addEventListener("change", applyTheme);

export function isDark() {
  const chosen = load("theme");
  return chosen ? chosen === "dark" : system.matches;
}

export function applyTheme() {
  document.documentElement.dataset.theme = load("theme") ?? "";
  // A phone paints its own bars in this colour.
  const { backgroundColor } = getComputedStyle(document.body);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", backgroundColor);
}

export function flipTheme() {
  store("theme", isDark() ? "light" : "dark");
  applyTheme();
}
