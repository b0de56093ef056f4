// The player's own solve, move by move, under a slider.

import { button, fill, html, icon } from "../shell/dom.js";
import { duration, tr } from "../text/messages.js";

/** @import { Mark, Review } from "../types.js" */
/** @import { Sheet } from "./sheet.js" */

const MILLISECONDS_A_MOVE = 250;

/** @param {Sheet} sheet @param {Review} review */
export function showReplay(sheet, { replay, cards }) {
  const turn = sheet.clear();
  const boards = boardsOf(replay);
  const last = replay.length - 1;
  const marked = cards.filter((card) => card.frame !== null);
  const ticks = marked.map((card) => html("option", { value: card.frame }));
  const slider = html("input", { type: "range", max: last, value: 0, list: "replay-ticks" });
  slider.ariaLabel = tr("Replay");
  const toggle = button({ class: "plain" }, () => setPlaying(!timer));
  let timer = 0;

  function draw() {
    const at = slider.valueAsNumber;
    const { seconds, hinted } = replay[at];
    const place = tr("Move {move} of {moves}, at {time}", { move: at, moves: last, time: duration(seconds) });
    const events = [hinted && tr("Hint"), ...marked.map((card) => card.frame === at && card.label)];
    slider.ariaValueText = place;
    sheet.draw(boards[at].marks, { pencilled: boards[at].pencilled });
    fill(sheet.words, html("p", {}, place), html("strong", {}, events.filter(Boolean).join(" · ")));
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, MILLISECONDS_A_MOVE) : 0;
    if (playing && slider.valueAsNumber === last) slider.value = "0";
    toggle.ariaLabel = playing ? tr("Pause the replay") : tr("Play the replay");
    fill(toggle, icon(playing ? "pause" : "play"));
    draw();
  }

  function advance() {
    slider.stepUp();
    if (slider.valueAsNumber === last) setPlaying(false);
    else draw();
  }

  slider.addEventListener("input", () => setPlaying(false));
  // The slider speaks for itself, and the words change too fast to be read out.
  sheet.words.ariaLive = "off";
  turn.addEventListener("abort", () => {
    clearInterval(timer);
    sheet.words.ariaLive = "polite";
  });
  sheet.control(
    html("div", { class: "replay" }, toggle, slider, html("datalist", { id: "replay-ticks" }, ticks)),
  );
  setPlaying(false);
}

/** The marks after each frame, and those of them that are in pencil. @param {Review["replay"]} replay */
function boardsOf(replay) {
  /** @type {Mark[]} */
  let marks = [];
  /** @type {Set<Mark>} */
  let pencilled = new Set();
  return replay.map(({ added, removed, inPencil }) => {
    marks = [...marks.filter((mark) => !removed.includes(mark)), ...added];
    pencilled = new Set(inPencil ? [...pencilled, ...added] : []);
    return { marks, pencilled };
  });
}
