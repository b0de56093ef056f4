// The page's translations. English needs none: its templates are the keys.

/**
 * Keyed as gettext keys them: the English singular, after "context\u0004" if there is a context.
 * A plural's value has a template for each of the language's `Intl.PluralRules` categories.
 * @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Catalogue
 */

/**
 * By language code. Each is a function, so that a player downloads only their own language.
 * @type {Record<string, () => Promise<Catalogue>>}
 */
export const CATALOGUES = {};
