// What both guests and players can open besides the day's puzzles: lessons, practice and their own.

import { addressFor } from "../server/identity.js";
import { lessons } from "../server/words.js";
import { link } from "../shell/address.js";
import { openDialog } from "../shell/dialog.js";
import { html } from "../shell/dom.js";
import { tr } from "../text/messages.js";
import { openEditor } from "./editor.js";
import { LEVELS, levelName, progressMark, RAILZ } from "./levels.js";

/** @import { Choice, MenuItem, Next, View } from "../types.js" */

/** `again` says that one which is over is to be followed by a new one.
 * @param {"lesson" | "practice"} kind @param {string} name */
export const addressOfNew = (kind, name) => addressFor({ [kind]: name, again: "" });

/** What the address asks for, unless that is a day's puzzle.
 * @param {URLSearchParams} address @returns {Choice | null} */
export function readChoice(address) {
  const [lesson, practice, puzzle] = ["lesson", "practice", "puzzle"].map((name) => address.get(name));
  if (lesson) return { lesson };
  if (practice) return { practice };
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
  const practiceLinks = () =>
    LEVELS.filter((level) => level !== RAILZ).map((level) =>
      link(addressOfNew("practice", level), { class: "button plain" }, levelName(level)),
    );
  return [
    { icon: "book", label: tr("Lessons"), run: () => choose(tr("Lessons"), lessonLinks()) },
    { icon: "track", label: tr("Practice"), run: () => choose(tr("Practice"), practiceLinks()) },
    { icon: "grid", label: tr("Enter a puzzle"), run: () => openEditor(checker) },
  ];
}

/** What follows a game that is no day's puzzle. @param {View} view @returns {Next} */
export function nextAfter({ series, level }) {
  if (series === "practice") return { label: tr("Another"), address: addressOfNew("practice", level) };
  const lesson = series === "lesson" && lessons[lessons.findIndex(({ key }) => key === level) + 1];
  if (!lesson) return { label: tr("Today's puzzle"), address: addressFor({ level: LEVELS[0] }) };
  return {
    label: tr("Next: {lesson}", { lesson: lesson.title }),
    address: addressOfNew("lesson", lesson.key),
  };
}
