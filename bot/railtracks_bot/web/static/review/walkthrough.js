// How the puzzle could be solved. It opens on the key moments alone, and can show every step.

import { tr } from "../text/messages.js";

/** @import { Walkthrough } from "../types.js" */
/** @import { Sheet } from "./sheet.js" */

/** @param {Sheet} sheet @param {Walkthrough} walkthrough */
export function showWalkthrough(sheet, walkthrough, everyStep = false) {
  const { stages } = walkthrough;
  const keys = stages.filter((stage) => stage.key);
  const shown = everyStep || !keys.length ? stages : keys;
  const pages = shown.flatMap((stage) => {
    const marks = stages.slice(0, stages.indexOf(stage)).flatMap(({ join }) => join);
    const place = { number: keys.indexOf(stage) + 1, keys: keys.length };
    const moment = tr("Key moment {number} of {keys}", place);
    const aside = stage.key ? `${moment} · ${stage.name}` : stage.name;
    return stage.parts.map((hint) => ({ marks, hint, known: stage.known, aside }));
  });
  sheet.stepThrough(pages);
  if (!keys.length) return;
  const label = everyStep ? tr("Only the key moments") : tr("Every step");
  sheet.offer(label, () => showWalkthrough(sheet, walkthrough, !everyStep));
}
