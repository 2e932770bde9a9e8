/** The root order of Unicode's collation, for ASCII's other characters and for the accents of Latin letters. */
const SYMBOLS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
const ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304";
/** Letters that sort as others, although normalizing leaves them whole. */
const VARIANTS = { ß: "s\u036fs", æ: "a\u036fe", œ: "o\u036fe", ø: "o\u0338", ł: "l\u0335", đ: "d\u0335" };

/**
 * A part of the prelude. QuickJS has no `Intl`, and its `localeCompare` goes by code points, which puts all capitals
 * first. This one compares letters, then accents, then case, and is the same on every machine.
 */
export const LOCALE_COMPARE: string = String.raw`{
  const [symbols, accents, variants] = ${JSON.stringify([SYMBOLS, ACCENTS, VARIANTS])};
  const weigh = (text, { numeric, caseFirst }) => {
    const [letters, marks, cases] = [[], [], []];
    for (const part of text.normalize("NFD").match(numeric ? /\d+|[^]/gu : /[^]/gu) ?? []) {
      const lower = part.toLowerCase();
      const isCapital = lower !== part;
      if (/\d/.test(part)) {
        const digits = part.replace(/^0+(?=\d)/, "");
        letters.push(100, digits.length, ...[...digits].map(Number));
        marks.push(0);
        continue;
      }
      for (const char of variants[lower] ?? lower) {
        const code = char.codePointAt(0);
        if (code >= 0x300 && code <= 0x36f) marks.push(accents.indexOf(char) + 1 || code);
        else {
          const isSymbol = code > 127 && !/[\p{L}\p{M}]/u.test(char);
          letters.push(symbols.indexOf(char) + 1 || (isSymbol ? 99 + code / 0x110000 : 100 + code));
          marks.push(0);
          cases.push(Number(isCapital !== (caseFirst === "upper")));
        }
      }
    }
    return { letters, marks, cases };
  };
  const levels = { base: ["letters"], accent: ["letters", "marks"], case: ["letters", "cases"] };
  String.prototype.localeCompare = function (that, _locales, options = {}) {
    const [a, b] = [this, that].map((text) => weigh(String(text), options));
    for (const level of levels[options.sensitivity] ?? ["letters", "marks", "cases"]) {
      const at = a[level].findIndex((weight, index) => weight !== b[level][index]);
      if (at >= 0) return a[level][at] < b[level][at] ? -1 : 1;
      if (a[level].length < b[level].length) return -1;
    }
    return 0;
  };
}`;
