// What a system saw on one track: its reports made legible, and the prompt letter for letter.

const ROW_KEYS = ["检验组", "项目", "结果", "单位", "参考范围", "提示"];

// A report's lines are JSON: a text, or a result's six cells.
function parsedLine(line) {
  try {
    const value = JSON.parse(line);
    return isObject(value) ? ROW_KEYS.map((key) => value[key]) : value;
  } catch {
    return line;
  }
}

function linesTable(text, spots) {
  const bare = (own) => String(own).normalize("NFKC").replace(/[^\p{L}\p{N}%#]/gu, "");
  const named = spots.filter((spot) => bare(spot.words ?? "")).map((spot) => ({ ...spot, words: bare(spot.words) }));
  let panel;
  const rows = text.split("\n").filter(Boolean).map(parsedLine).map((line) => {
    if (!Array.isArray(line)) {
      const isNamed = named.some((spot) => ["exam", "added_line"].includes(spot.kind) && bare(line).startsWith(spot.words));
      panel = undefined;
      return element("tr", { class: isNamed && "named" }, element("td", { colspan: 5 }, String(line)));
    }
    const [own, ...cells] = line, opens = own !== panel && isGiven(own ?? panel);
    panel = own;
    return [
      opens && element("tr", { class: "panel" }, element("td", { colspan: 5 }, own ?? "–")),
      element("tr", { class: named.some((spot) => spot.words === bare(cells[0])) && "named" },
        cells.map((cell) => element("td", {}, cell))),
    ];
  });
  return rows.length > 0 && element("table", { class: "lines", lang: "zh" }, element("tbody", {}, rows));
}

function reportBlock([heading, ...pieces], item) {
  const spots = item.spots.filter((spot) => spot.report === heading.number);
  const hasImages = pieces.some((piece) => piece.kind === "image");
  let page;
  const shown = pieces.map((piece) => {
    if (piece.kind === "text") return linesTable(piece.text, spots);
    if (piece.kind === "image") {
      return enlarging(piece.text, spots, wholePage(piece.text, spots), element("small", {}, page));
    }
    page = say("page", { n: piece.number });
    return !hasImages && element("h5", {}, page);
  });
  return element("div", { class: "report" }, element("h4", {}, say("report", { n: heading.number })), shown);
}

function exactPrompt(pieces, language, own) {
  const textOf = (piece) => (piece.kind === "image" ? `\n<${piece.text.split("/").pop()}>\n` : piece.text);
  const message = (isTold) => pieces.filter((piece) => (piece.kind === "instructions") === isTold).map(textOf).join("");
  const details = folded(say("exact_prompt"), false);
  details.addEventListener("toggle", () => details.append(
    element("h4", {}, say("system_message")), exactly((own ? `${own}\n\n` : "") + message(true), language),
    element("h4", {}, say("user_message")), exactly(message(false), language),
  ), { once: true });
  return details;
}

function promptCell(reply, item) {
  if (reply.mark.status === NOT_APPLICABLE) return aside(say("not_asked"));
  const pieces = item.prompts.get(reply.track), reports = [];
  for (const piece of pieces) {
    if (piece.kind === "report") reports.push([]);
    if (piece.kind !== "task") reports.at(-1)?.push(piece);
  }
  const own = new Map(contents.systemPrompts).get(reply.system);
  return [
    own && element("div", { class: "system-prompt" }, element("h4", {}, say("system_prompt")), exactly(own, item.language)),
    element("div", { class: "seen", tabindex: 0 }, reports.map((report) => reportBlock(report, item))),
    exactPrompt(pieces, item.language, own),
  ];
}

function scrollToEvidence() {
  for (const seen of document.querySelectorAll(".seen")) {
    const named = seen.querySelector(".named, svg");
    if (named) seen.scrollTop = named.getBoundingClientRect().top - seen.getBoundingClientRect().top - 120;
  }
}
