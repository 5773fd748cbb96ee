// Elements and words. Every text goes in as a text node, so none can become markup.

let words;

function element(tag, attributes, ...children) {
  const isDrawing = ["svg", "g", "image", "polygon"].includes(tag);
  const made = isDrawing
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (isGiven(value)) made.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (isGiven(child)) made.append(child);
  return made;
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}

function lookUp(group, name) {
  return Object.hasOwn(words[group], name) ? words[group][name] : undefined;
}

// What has no title, such as a key that a model made up, goes by its name.
function titled(group, name) {
  return lookUp(group, name) ?? String(name);
}

function say(key, blanks = {}) {
  return words.say[key].replace(/\{(\w+)\}/g, (_, name) =>
    typeof blanks[name] === "number" ? blanks[name].toLocaleString("en") : blanks[name]);
}

function aside(...children) {
  return element("p", { class: "aside" }, children);
}

function folded(title, isOpen, ...children) {
  return element("details", { open: isOpen && "" }, element("summary", {}, title), children);
}

const RIGHT_TO_LEFT_LETTER = /[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\u0710-\u07ea]/;
// All but right-to-left letters and marks, line ends, and the text's own direction marks.
const LEFT_TO_RIGHT = /[^\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\n\u200e\u200f\u2028-\u202e\u2066-\u2069]+/g;
const OPENING = "([{«“", CLOSING = ")]}»”";

// A browser goes by the first letter, which in Arabic text is often a Chinese test name's.
function directionOf(text) {
  return RIGHT_TO_LEFT_LETTER.test(text) ? "rtl" : "ltr";
}

// Cuts a run at its sentences' punctuation, and at brackets whose partner lies outside it.
function islandsOf(run) {
  const cuts = [], open = [];
  for (let at = 0; at < run.length; at++) {
    const sign = run[at];
    if (OPENING.includes(sign)) open.push(at);
    else if (CLOSING.includes(sign)) open.length ? open.pop() : cuts.push(at);
    else if (".:;!?".includes(sign) && !/[\p{L}\p{N}]/u.test(run[at + 1] ?? "")) cuts.push(at);
  }
  const parts = [];
  let start = 0;
  for (const cut of [...cuts, ...open].sort((a, b) => a - b).concat(run.length)) {
    const part = run.slice(start, cut), core = part.trim(), before = part.indexOf(core);
    if (/[\p{L}\p{N}]/u.test(core)) {
      parts.push(part.slice(0, before), element("bdi", { dir: "ltr" }, core));
      parts.push(part.slice(before + core.length));
    } else parts.push(part);
    parts.push(run.slice(cut, (start = cut + 1)));
  }
  return parts;
}

// Left to itself, a browser shows 3.5-9.5 amid Arabic as 9.5-3.5, and <0.2 as 0.2>.
function isolated(text) {
  const parts = [];
  let start = 0;
  for (const run of text.matchAll(LEFT_TO_RIGHT)) {
    parts.push(text.slice(start, run.index), islandsOf(run[0]));
    start = run.index + run[0].length;
  }
  return [parts, text.slice(start)].flat(Infinity).filter((part) => part !== "");
}

// What a person or a model wrote.
function written(tag, text, language, className = "") {
  const dir = directionOf(text);
  const attributes = { class: `written ${className}`, lang: language, dir };
  return element(tag, attributes, dir === "rtl" ? isolated(text) : text);
}

// JSON reads left to right, whatever its strings do. Each Arabic string is a text of its own.
function exactly(text, language) {
  const lines = text.split(/(\n)/).map((line) => {
    if (!RIGHT_TO_LEFT_LETTER.test(line)) return line;
    const parts = line.includes('":') ? line.split(/(")/) : [line];
    return parts.map((part) => (RIGHT_TO_LEFT_LETTER.test(part) ? written("bdi", part, language) : part));
  });
  return element("pre", { lang: language, dir: "ltr" }, lines);
}
