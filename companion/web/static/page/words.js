// The page's sentences in this phone's language. `tr` is gettext; an n adds a plural, and a c a context.

/** @typedef {Record<string, unknown>} Values */
/** @typedef {{messages?: Record<string, string[]>, forms?: string, languages?: Record<string, string>}} Catalogue */

/** @type {Catalogue} */
const { messages = {}, forms = "", languages = {} } = Reflect.get(globalThis, "catalogue") ?? {};
const PLURAL_PERIOD = 100;

/** What each language calls itself. */
export { languages };
export const code = document.documentElement.lang;
/** With the phone's own region where that speaks it, for dates and voices. */
export const language = navigator.languages.find((own) => own.split("-")[0] === code) ?? code.replace("_", "-");

/** The catalogue goes by `short_key` of `web/languages.py`. @param {string} english */
const formsOf = (english) =>
  messages[[...english].reduce((key, letter) => (key * 65599 + Number(letter.codePointAt(0))) % 999999937, 0)];

/** @type {(message: string, values: Values) => string} */
const filled = (message, values) => message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @type {(message: string, values?: Values) => string} */
export const tr = (message, values = {}) => filled(formsOf(message)?.[0] ?? message, values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const trc = (context, message, values = {}) =>
  filled(formsOf(`${context}\x04${message}`)?.[0] ?? message, values);

/** @type {(one: string, many: string, n: number, values?: Values) => string} */
export const trn = (one, many, n, values = {}) => filled(plural(one, n) ?? (n === 1 ? one : many), { n, ...values });

/** @type {(context: string, one: string, many: string, n: number) => string} */
export const trnc = (context, one, many, n) =>
  filled(plural(`${context}\x04${one}`, n) ?? (n === 1 ? one : many), { n });

/** @type {(key: string, n: number) => string | undefined} */
const plural = (key, n) => formsOf(key)?.[Number(forms[n < PLURAL_PERIOD ? n : PLURAL_PERIOD + (n % PLURAL_PERIOD)])];

/** @param {string} path A route that gives sentences. */
export const withLanguage = (path) => `${path}${path.includes("?") ? "&" : "?"}lang=${code}`;
