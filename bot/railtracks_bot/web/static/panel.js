// Everything around the board: the timer, the buttons, the hint's words and the result.

export const byId = (id) => document.getElementById(id);

export function html(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text; // or it would be read out again
}

function clock(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

const counted = (count, noun) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;

export function showTime(view) {
  const running = view?.outcome ? 0 : (Date.now() - view?.receivedAt) / 1000;
  say("timer", view?.game === "tracks" ? clock(Math.max(view.seconds + running, 0)) : "");
}

function fill(id, heading, lines, ...more) {
  const section = byId(id), words = JSON.stringify([heading, lines]);
  if (section.dataset.words === words) return;
  section.dataset.words = words;
  const paragraphs = lines.filter(Boolean).map((line) => html("p", {}, line));
  section.replaceChildren(...(heading ? [html("h2", {}, heading), ...paragraphs, ...more] : []));
}

export function clearPanel() {
  for (const id of ["tools", "more", "deck"]) byId(id).hidden = true;
  for (const id of ["hint", "result"]) fill(id, "", []);
  for (const id of ["notice", "connection", "timer"]) say(id, "");
}

export function showPanel(view, pending, notice) {
  const playing = view.game === "tracks" && !view.outcome, { hint } = view;
  document.title = `${view.title} · Rail Tracks`;
  say("title", view.title);
  say("notice", (!view.outcome && view.refused) || notice);
  byId("notice").className = view.refused && !view.outcome ? "refused" : "";
  byId("tools").hidden = byId("more").hidden = !playing;
  byId("deck").hidden = !view.next;
  document.querySelector("[data-do=undo]").disabled = !view.canUndo && !pending.length;
  document.querySelector("[data-do=redo]").disabled = !view.canRedo && !pending.length;
  const more = hint?.tier < hint?.tiers && "Press Hint again for more.";
  fill("hint", playing && hint && `Hint ${hint.tier} of ${hint.tiers}`, [...(hint?.text.split("\n") ?? []), more]);
  showResult(view);
  showTime(view);
}

function showResult(view) {
  if (view.outcome !== "finished") return fill("result", view.outcome && "The solution", []);
  const { points, streak, place } = view.ranked ?? {}, railz = view.game === "railz";
  const feat = railz ? `${view.score} points` : `${clock(view.seconds)} with ${counted(view.hints, "hint")}`;
  const share = html("button", { className: "main" }, "Copy my result");
  share.onclick = async () => {
    await navigator.clipboard.writeText(`🚂 Rail Tracks · ${view.title}: ${feat}`);
    share.textContent = "Copied";
  };
  fill("result", railz ? "Game over" : "Solved!", [
    feat,
    !railz && points && counted(points, "point"),
    place && `Place ${place[0]} of ${place[1]} in your server`,
    streak && `${streak}-day streak`,
  ], ...(navigator.clipboard ? [share] : []));
}

export function watchButtons(send) {
  const dialog = document.querySelector("dialog"), yes = dialog.querySelector(".danger");
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  for (const button of document.querySelectorAll("[data-do]")) {
    const act = () => send({ do: button.dataset.do });
    button.onclick = !button.dataset.confirm ? act : () => {
      say("question", button.dataset.confirm);
      yes.textContent = button.textContent;
      dialog.returnValue = "";
      dialog.onclose = () => dialog.returnValue && act();
      dialog.showModal();
    };
  }
}
