// The page inside Discord: it logs in through Discord's SDK, and is then the board of any player.

import { addressFor, holdPass } from "../server/identity.js";
import { fetchWords } from "../server/words.js";
import { homeAddress, useHomeAddress } from "../shell/address.js";
import { button, byId, html } from "../shell/dom.js";
import { showConnection } from "../shell/panel.js";
import { chosenLanguage, tr } from "../text/messages.js";
import { joinRoom } from "./room.js";

/** @import { DiscordSDK } from "./discord-sdk.mjs" */
/** @typedef {{ player: string, name: string, pass: string, accessToken: string, game: number | null, level: string }} Login */

const HANDSHAKE_MS = 10_000;
const LOGIN_MS = 30_000;
const FOCUSED = 0;
const LONGEST_SHARE = 1000;

/** Its message is for the player. */
class Setback extends Error {}

/** Ends once the player has a pass, and the address names what to open. */
export async function enterActivity() {
  document.head.append(html("link", { rel: "stylesheet", href: "activity/activity.css" }));
  await fetchWords().catch(() => {}); // English will do until the login
  showConnection(tr("Connecting to Discord…"));
  const clientId = await untilDone(async () => (await ask("api/activity")).clientId);
  const sdk = await shakeHands(clientId);
  const login = await untilDone(() => logIn(sdk));
  holdPass(login, async (text) => {
    // Discord adds a link to the Activity itself.
    const message = text.replace(homeAddress(), "").trim().slice(0, LONGEST_SHARE);
    await sdk.commands.shareLink({ message });
  });
  useHomeAddress(`https://discord.com/activities/${clientId}`);
  history.replaceState(
    null,
    "",
    addressFor(login.game ? { game: String(login.game) } : { level: login.level }),
  );
  // The game needs nothing more of the SDK, so it waits for neither its answer nor its failure.
  followLayout(sdk, login.accessToken).catch(() => {});
  joinRoom();
}

/** Discord greets a page only once, so there is nothing to retry. A late greeting still counts.
 * @param {string} clientId @returns {Promise<DiscordSDK>} */
async function shakeHands(clientId) {
  const advise = () =>
    showConnection(tr("Discord has not answered. Close the Activity and open it again, or play in chat."));
  const timer = setTimeout(advise, HANDSHAKE_MS);
  try {
    const { DiscordSDK } = await import("./discord-sdk.mjs");
    const sdk = new DiscordSDK(clientId, { disableConsoleLogOverride: true });
    await sdk.ready();
    return sdk;
  } catch {
    advise();
    return new Promise(() => {});
  } finally {
    clearTimeout(timer);
  }
}

/** @param {DiscordSDK} sdk @returns {Promise<Login>} */
async function logIn(sdk) {
  showConnection(tr("Connecting to Discord…"));
  const { code } = await sdk.commands
    .authorize({ client_id: sdk.clientId, response_type: "code", prompt: "none", scope: ["identify"] })
    .catch(() => {
      throw new Setback(
        tr("To save your games, I need Discord to say who you are. Try again and allow it, or play in chat."),
      );
    });
  return ask("api/activity/login", { code, instance: sdk.instanceId });
}

/** Unlike the game's own requests, these tell the player of every refusal, and repeat only if asked.
 * @param {string} address @param {object} [body] */
async function ask(address, body) {
  const answer = await fetch(address, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { "Content-Type": "application/json", "Accept-Language": chosenLanguage() ?? "en" },
    signal: AbortSignal.timeout(LOGIN_MS),
  });
  const data = await answer.json();
  if (!answer.ok) throw new Setback(data.error);
  return data;
}

/** @template T @param {() => Promise<T>} attempt @returns {Promise<T>} */
async function untilDone(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (fault) {
      const told = fault instanceof Setback && fault.message;
      showConnection(told || tr("The server did not answer. Try again in a moment."));
      await new Promise((pressed) => {
        const again = button({ class: "primary" }, () => pressed(again.remove()), tr("Try again"));
        byId("connection").after(again);
      });
    }
  }
}

/** In picture-in-picture, and as a tile in a call, there is room only for the board.
 * @param {DiscordSDK} sdk @param {string} accessToken */
async function followLayout(sdk, accessToken) {
  await sdk.commands.authenticate({ access_token: accessToken });
  await sdk.subscribe("ACTIVITY_LAYOUT_MODE_UPDATE", ({ layout_mode: mode }) =>
    document.documentElement.classList.toggle("glance", mode > FOCUSED),
  );
}
