// A guest's choice of level and day, which is kept in the address.

import { byId, html } from "./panel.js";
import { ask, guestKey, guestSource } from "./sources.js";
import { recall } from "./stored.js";

const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert", railz: "Railz!" };

export async function openLobby(chosen) {
  const { first, today } = await ask("api/guest");
  const level = Object.hasOwn(LEVELS, chosen.get("level")) ? chosen.get("level") : "easy";
  const asked = /^\d{4}-\d\d-\d\d$/.test(chosen.get("day")) && chosen.get("day");
  const day = asked && asked >= first && asked <= today ? asked : today;
  const address = (level, day) => `#${new URLSearchParams({ level, day })}`;
  // A reload after midnight must bring back the game in hand; a fresh visit brings today's.
  history.replaceState(null, "", address(level, day));

  const links = Object.keys(LEVELS).map((name) => html("a", { href: address(name, day) }));
  links[Object.keys(LEVELS).indexOf(level)].setAttribute("aria-current", "page");
  byId("levels").replaceChildren(...links);
  const date = Object.assign(byId("day"), { min: first, max: today, value: day });
  date.onchange = () => date.checkValidity() && (location.hash = address(level, date.value));
  Object.assign(byId("archive").querySelector("a"), { href: address(level, today), hidden: day === today });
  byId("levels").hidden = byId("archive").hidden = false;

  const tick = () => Object.entries(LEVELS).forEach(([name, label], n) => {
    links[n].textContent = label + (recall(guestKey(day, name))?.outcome === "finished" ? " ✓" : "");
  });
  tick();
  return { source: guestSource(day, level), tick };
}
