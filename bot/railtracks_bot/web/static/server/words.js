// The page's translations, and the titles of lessons and topics, in the language that the server picks.

import { useLanguage } from "../text/messages.js";
import { request } from "./api.js";

/** @import { Catalogue } from "../text/messages.js" */

/** @type {{ key: string, title: string }[]} */
export const lessons = [];

/** The techniques and patterns that a hint can use, by key. @type {Record<string, string>} */
export const topics = {};

export async function fetchWords() {
  /** @type {{ language: string, messages: Catalogue, lessons: typeof lessons, topics: typeof topics }} */
  const words = await request("api/words");
  document.documentElement.lang = useLanguage(words.language, words.messages, navigator.languages);
  lessons.splice(0, lessons.length, ...words.lessons);
  Object.assign(topics, words.topics);
}
