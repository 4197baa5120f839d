// The page speaks English and Simplified Chinese. The root element's `lang` says which.

/** @typedef {{en: string, zh: string}} Bilingual */

export const browserLanguage = /^zh\b/i.test(navigator.language) ? "zh" : "en";

/** @template Text @param {Text} english @param {Text} chinese */
export const t = (english, chinese) => (document.documentElement.lang === "en" ? english : chinese);

/** @param {Bilingual} text */
export const said = ({ en, zh }) => t(en, zh);

const TRANSLATED = ["title", "label", "placeholder", "aria-label"];

/** In index.html, a text stands beside its translation, and an attribute has a twin such as `data-zh-title`.
 * @param {string} language */
export function speak(language) {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  for (const name of TRANSLATED) {
    for (const one of document.querySelectorAll(`[data-zh-${name}]`)) {
      if (!one.hasAttribute(`data-en-${name}`)) one.setAttribute(`data-en-${name}`, one.getAttribute(name) ?? "");
      one.setAttribute(name, one.getAttribute(`data-${language}-${name}`) ?? "");
    }
  }
}
