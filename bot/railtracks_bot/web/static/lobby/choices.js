// What both guests and players can open besides the day's puzzles: lessons, practice and their own.

import { addressFor } from "../server/identity.js";
import { lessons, site } from "../server/words.js";
import { link, navigate } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { fill, html } from "../shell/dom.js";
import { load, store } from "../shell/storage.js";
import { tr } from "../text/messages.js";
import { openEditor } from "./editor.js";
import { EXPRESS, LEVELS, levelName, progressMark } from "./levels.js";

/** @import { Choice, MenuItem, Next, View } from "../types.js" */

/** `again` says that one which is over is to be followed by a new one.
 * @param {"lesson" | "practice"} kind @param {string} name @param {number} [size] */
export const addressOfNew = (kind, name, size) =>
  addressFor({ [kind]: name, ...(size && { size: String(size) }), again: "" });

/** What the address asks for, unless that is a day's puzzle.
 * @param {URLSearchParams} address @returns {Choice | null} */
export function readChoice(address) {
  const [lesson, practice, puzzle] = ["lesson", "practice", "puzzle"].map((name) => address.get(name));
  if (lesson) return { lesson };
  if (practice) return { practice, size: Number(address.get("size")) || undefined };
  if (!puzzle) return null;
  try {
    return { puzzle: { ...JSON.parse(puzzle) } };
  } catch {
    return { puzzle: {} }; // the server says what it lacks
  }
}

/** @param {string} checker The route that checks an entered puzzle.
 * @param {(key: string) => boolean} isLearnt @returns {MenuItem[]} */
export function choices(checker, isLearnt = () => false) {
  /** @param {string} title @param {Element[]} links */
  const choose = (title, links) => openDialog(title, html("div", { class: "menu" }, links));
  const lessonLinks = () =>
    lessons.map(({ key, title }) =>
      link(
        addressOfNew("lesson", key),
        { class: "button plain" },
        title,
        isLearnt(key) && progressMark("done"),
      ),
    );
  return [
    { icon: "star", label: tr("This week's Express"), run: () => navigate(addressFor({ level: EXPRESS })) },
    { icon: "book", label: tr("Lessons"), run: () => choose(tr("Lessons"), lessonLinks()) },
    { icon: "track", label: tr("Practice"), run: openPractice },
    { icon: "grid", label: tr("Enter a puzzle"), run: () => openEditor(checker) },
  ];
}

/** A level that is not made at the chosen size is left out. */
function openPractice() {
  const { practiceSizes } = site;
  const sizes = [...new Set(Object.values(practiceSizes).flat())].sort((one, other) => one - other);
  const box = html(
    "select",
    {},
    html("option", { value: "" }, tr("As in the daily")),
    sizes.map((size) =>
      html("option", { value: size, selected: size === load("practice-size") }, `${size}×${size}`),
    ),
  );
  const levels = html("div", { class: "menu" });
  function draw() {
    const size = Number(box.value) || undefined;
    store("practice-size", size ?? null);
    fill(
      levels,
      Object.entries(practiceSizes).map(
        ([level, made]) =>
          (!size || made.includes(size)) &&
          link(addressOfNew("practice", level, size), { class: "button plain" }, levelName(level)),
      ),
    );
  }
  box.addEventListener("change", draw);
  draw();
  openDialog(tr("Practice"), html("label", { class: "picker" }, tr("Size"), box), levels);
}

/** What follows a game that is no day's puzzle. @param {View} view @returns {Next} */
export function nextAfter({ series, level, practiceSize }) {
  if (series === "practice")
    return { label: tr("Another"), address: addressOfNew("practice", level, practiceSize) };
  const lesson = series === "lesson" && lessons[lessons.findIndex(({ key }) => key === level) + 1];
  if (!lesson) return { label: tr("Today's puzzle"), address: addressFor({ level: LEVELS[0] }) };
  return {
    label: tr("Next: {lesson}", { lesson: lesson.title }),
    address: addressOfNew("lesson", lesson.key),
  };
}
