// The page's translations and the lessons' titles, in the language that the server picks.

import { useLanguage } from "../text/messages.js";
import { request } from "./api.js";

/** @import { Catalogue } from "../text/messages.js" */

/** @type {{ key: string, title: string }[]} */
export const lessons = [];

export async function fetchWords() {
  /** @type {{ language: string, messages: Catalogue, lessons: typeof lessons }} */
  const words = await request("api/words");
  document.documentElement.lang = useLanguage(words.language, words.messages, navigator.languages);
  lessons.splice(0, lessons.length, ...words.lessons);
}
