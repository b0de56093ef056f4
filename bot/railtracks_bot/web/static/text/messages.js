// Text for players, in their language.
//
// The English template is the key in the catalogue, so it must be a string literal and a whole
// sentence or label, with named arguments. Babel's extractor does not look inside backticks. Call
// these when drawing, never at the top of a module, which runs before the language is chosen.

/** @typedef {Record<string, string | number>} Arguments */

/**
 * Keyed as gettext keys them: the English singular, after "context\u0004" if there is a context.
 * A plural's value has a template for each of the language's `Intl.PluralRules` categories.
 * @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Catalogue
 */

/** @type {string | undefined} */
let language;
let locale = "en";
/** @type {Catalogue} */
let catalogue = {};

/** None until the server has said which. */
export const chosenLanguage = () => language;

/**
 * Gives the locale for dates and numbers: the browser's own kind of the language, if it has one.
 * @param {string} tag @param {Catalogue} messages @param {readonly string[]} preferred
 */
export function useLanguage(tag, messages, preferred) {
  [language, catalogue] = [tag, messages];
  try {
    locale = new Intl.Locale(preferred.find((each) => each.startsWith(`${tag}-`)) ?? tag).baseName;
  } catch {
    locale = tag; // the browser's was malformed
  }
  return locale;
}

/** @param {string} template @param {Arguments} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? number(value) : value;
  });
}

/** @param {string} key @param {string} english */
function lookUp(key, english) {
  const found = catalogue[key];
  return typeof found === "string" ? found : english;
}

/** @param {string} template @param {Arguments} values */
export function tr(template, values = {}) {
  return fill(lookUp(template, template), values);
}

/**
 * For short English that other languages say in more than one way, such as "Track".
 * @param {string} context @param {string} template @param {Arguments} values
 */
export function trc(context, template, values = {}) {
  return fill(lookUp(`${context}\u0004${template}`, template), values);
}

/**
 * Both templates may use `{count}`.
 * @param {string} singular @param {string} plural @param {number} count @param {Arguments} values
 */
export function trn(singular, plural, count, values = {}) {
  const forms = catalogue[singular];
  const translated = typeof forms === "object" && forms[new Intl.PluralRules(locale).select(count)];
  return fill(translated || (count === 1 ? singular : plural), { count, ...values });
}

/** @param {number} value */
export const number = (value) => value.toLocaleString(locale);

/** Such as "A, B and C". @param {string[]} items */
export const allOf = (items) => new Intl.ListFormat(locale).format(items);

/** @param {string} day Such as "2026-03-15". @param {Intl.DateTimeFormatOptions} style */
export const date = (day, style = { dateStyle: "long" }) =>
  new Date(day).toLocaleDateString(locale, { calendar: "gregory", timeZone: "UTC", ...style });

/** A weekday and a time, by this device's clock. @param {number} time */
export const moment = (time) =>
  new Date(time).toLocaleDateString(locale, { weekday: "long", hour: "numeric", minute: "2-digit" });

/** Such as "4:07", "1:02:00" or "3 days". @param {number} seconds */
export function duration(seconds) {
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60);
  if (hours >= 48) return trn("{count} day", "{count} days", Math.floor(hours / 24));
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** From 1 for Monday to 7 for Sunday. Where the browser does not say, Monday. */
export function firstWeekday() {
  /** @type {Intl.Locale & { getWeekInfo?(): { firstDay: number } }} */
  const place = new Intl.Locale(locale);
  return place.getWeekInfo?.().firstDay ?? 1;
}
