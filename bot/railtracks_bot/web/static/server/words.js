// The page's translations, the titles of lessons and topics, and what this site offers.

import { remembered } from "../offline/remembered.js";
import { load } from "../shell/storage.js";
import { useLanguage } from "../text/messages.js";
import { request } from "./api.js";

/** @import { Catalogue } from "../text/messages.js" */

/** @type {{ key: string, title: string }[]} */
export const lessons = [];

/** The techniques and patterns that a hint can use, by key. @type {Record<string, string>} */
export const topics = {};

export const site = {
  /** Whether someone without Discord can play here. */
  guests: false,
  /** Each language's own name, by its code. @type {Record<string, string>} */
  languages: {},
  /** The code of the language that a Discord player has chosen. @type {string | null} */
  playersLanguage: null,
  /** The sizes that each level can be practised at. @type {Record<string, number[]>} */
  practiceSizes: {},
};

/** The server picks the language: a player's or a guest's choice, or else their device's.
 * With `fresh`, the words of an earlier visit will not do. */
export async function fetchWords({ fresh = false } = {}) {
  const asked = request("api/words", null, { language: load("language") ?? "" });
  if (fresh) await asked;
  /** @type {{ language: string, messages: Catalogue, lessons: typeof lessons, topics: typeof topics, site: typeof site }} */
  const words = await remembered("words", asked);
  document.documentElement.lang = useLanguage(words.language, words.messages, navigator.languages);
  lessons.splice(0, lessons.length, ...words.lessons);
  Object.assign(topics, words.topics);
  Object.assign(site, words.site);
}
