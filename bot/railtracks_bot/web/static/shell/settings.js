// The theme, the clock and the language.

import { causeOf, request } from "../server/api.js";
import { currentPlayer } from "../server/identity.js";
import { fetchWords, site } from "../server/words.js";
import { tr } from "../text/messages.js";
import { navigate } from "./address.js";
import { openDialog } from "./dialog.js";
import { html, icon } from "./dom.js";
import { load, store } from "./storage.js";

/** @import { MenuItem } from "../types.js" */

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
darkSystem.addEventListener("change", applySettings);

export function applySettings() {
  document.documentElement.dataset.theme = load("theme") ?? "";
  document.documentElement.classList.toggle("no-clock", Boolean(load("hide-clock")));
  // A phone paints its own bars in this colour.
  const { backgroundColor } = getComputedStyle(document.body);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", backgroundColor);
}

/** @param {string} name @param {unknown} value */
function choose(name, value) {
  store(name, value);
  applySettings();
}

/** The theme is the system's until the player picks one. @returns {MenuItem[]} */
export function switches() {
  const isDark = load("theme") ? load("theme") === "dark" : darkSystem.matches;
  const isHidden = Boolean(load("hide-clock"));
  return [
    { icon: "clock", label: tr("Hide the clock"), on: isHidden, run: () => choose("hide-clock", !isHidden) },
    {
      icon: "theme",
      label: tr("Dark theme"),
      on: isDark,
      run: () => choose("theme", isDark ? "light" : "dark"),
    },
  ];
}

/** A Discord player's choice is their setting in chat too. A guest's stays in the browser. */
export function languagePicker() {
  const isPlayer = currentPlayer() !== null;
  const chosen = isPlayer ? site.playersLanguage : load("language");
  const box = html(
    "select",
    {},
    html("option", { value: "" }, tr("Automatic")),
    Object.entries(site.languages).map(([value, name]) =>
      html("option", { value, selected: value === chosen, translate: "no" }, name),
    ),
  );
  box.addEventListener("change", async () => {
    try {
      if (isPlayer) await request("api/player/settings", { language: box.value });
      else store("language", box.value || null);
      await fetchWords({ fresh: true });
      navigate(location.hash || "#");
    } catch (fault) {
      openDialog(tr("Language"), html("p", {}, causeOf(fault)));
    }
  });
  return html("label", { class: "picker" }, icon("globe"), tr("Language"), box);
}
