// One item: its question, reference and evidence, and a system's tracks side by side.

function questionSection(item) {
  const facts = [
    titleOfChoice("task", item.task), titled("kinds", item.kind), titleOfChoice("language", item.language),
  ];
  const edits = item.edits.map(([report, kind]) => `${say("report", { n: report })}${say("colon")}${say(`edit_${kind}`)}`);
  return element("section", { id: "question", class: "card" },
    element("h3", {}, say("question")),
    written("p", item.question, item.language, "prose"),
    aside(facts.join(" · "), " · ", element("a", { href: linkTo({ patient: item.patient }) }, item.patient),
      " · ", element("code", {}, item.id)),
    item.isScenario && aside(say("scenario")),
    !item.isScenario && edits.length > 0 && aside(say("edited"), edits.join(" · ")),
    item.base && aside(element("a", { id: "base", href: linkTo({ item: item.base, show: item.shown }) }, say("base"))));
}

function correctTag({ value, status }, text) {
  const outcome = value === null ? "ungraded" : value ? "passed" : "failed";
  const title = status === "ok" ? say(outcome) : titled("statuses", status);
  const sign = status === NOT_APPLICABLE ? "–" : { passed: "✓", failed: "✗", ungraded: "?" }[outcome];
  return element("span", { class: `tag ${outcome}`, title }, text ? `${text} ${sign}` : title);
}

function switches(item, address, repeat) {
  const of = (system) => item.outcomes.filter((own) => own.system === system);
  const choice = (changes, isChosen, ...children) =>
    element("a", { class: "chip", href: linkTo(address, changes), "aria-current": isChosen && "true" }, children);
  const repeats = distinct(of(item.shown).map((own) => own.repeat)).sort((a, b) => a - b);
  const tags = (outcomes) => outcomes.map((own) => correctTag(own, own.track));
  return [
    element("p", { id: "systems" }, contents.systems.map((system) =>
      choice({ show: system, repeat: null }, system === item.shown, system, " ", tags(of(system))))),
    repeats.length > 1 && element("p", { id: "repeats" }, repeats.map((own) =>
      choice({ repeat: own }, own === repeat, say("repeat", { n: own + 1 }), " ",
        tags(of(item.shown).filter((outcome) => outcome.repeat === own))))),
  ];
}

function sideBySide(item, replies, address) {
  const head = (reply) => {
    const outcome = item.outcomes.find((own) => ["system", "track", "repeat"].every((key) => own[key] === reply[key]));
    return element("th", { scope: "col", "data-track": reply.track },
      say("track", { track: reply.track }), " ", correctTag(outcome),
      element("small", {}, reply.system, " · ", say(`track_${reply.track}`)));
  };
  return element("div", { class: "scroll" }, element("table", { id: "sides", class: `of-${replies.length}` },
    element("thead", {}, element("tr", {}, element("td", {}), replies.map(head))),
    element("tbody", {},
      sideRow(say("answer"), replies.map((reply) => answerCell(reply, item.language)), { id: "answers" }),
      sideRow([say("seen"), element("small", {}, say("seen_note"))],
        replies.map((reply) => promptCell(reply, item)), { id: "prompts" }),
      verdictRows(replies, address))));
}

// The chosen system's tracks, and beside them the other side of a comparison.
async function shownReplies(item, address, repeat) {
  const replies = (await loadReplies(item.number, item.shown)).filter((own) => own.repeat === repeat);
  if (!replies.length) throw new Refusal(say("unknown_value", { key: "repeat", value: address.repeat }));
  replies.sort((a, b) => a.track.localeCompare(b.track));
  const other = address.versus && versusCase(address);
  if (!other) return replies;
  const first = { system: address.system, track: address.track ?? other.track };
  const { system, track } = other.system === item.shown && address.system ? first : other;
  if (system === item.shown) return replies;
  const others = (await loadReplies(item.number, system)).filter((own) => own.track === track);
  return [...replies, others.find((own) => own.repeat === repeat) ?? others[0]];
}

async function neighbours(item, given) {
  const isStray = item.isScenario && Object.keys(filtersOf(given)).length === 0;
  const address = isStray ? { task: item.task.toString() } : given;
  const selection = await select(address);
  const from = selection.rowFrom(item.number), to = selection.rowFrom(item.number + 1);
  // The system on show stays, if the list has it for that item too.
  const step = async (key, rel, at) => {
    if (at < 0 || at >= selection.length) return element("span", { class: "aside" }, say(key));
    const number = selection.row(at).item, start = selection.rowFrom(number);
    const rows = Array.from({ length: selection.rowFrom(number + 1) - start }, (_, n) => selection.row(start + n));
    const row = rows.find((own) => own.system === item.shown) ?? rows[0];
    return element("a", { rel, href: linkToRow(address, row, (await loadQuestion(number)).id) }, say(key));
  };
  const page = Math.floor(Math.max(0, Math.min(from, selection.length - 1)) / ROWS_A_PAGE) + 1;
  return Promise.all([
    element("a", { id: "to-list", href: linkTo(filtersOf(address), { page: page > 1 ? page : null }) }, say("to_list")),
    step("previous_item", "prev", from - 1),
    step("next_item", "next", to),
    element("span", { class: "aside" }, from < to ? say("row_of", { row: from + 1, rows: selection.length }) : say("not_listed")),
  ]);
}

async function itemView(address) {
  const item = await loadItem(await itemNumber(address.item));
  item.shown = address.show ?? address.system ?? contents.systems[0];
  const repeat = Number(address.repeat ?? 0);
  const [replies, steps] = await Promise.all([shownReplies(item, address, repeat), neighbours(item, address)]);
  return [
    element("nav", { class: "pager" }, steps),
    element("div", { class: "asked-and-reference" }, questionSection(item), referenceSection(item)),
    evidenceSection(item),
    element("h3", {}, say("replies_heading")),
    switches(item, address, repeat),
    sideBySide(item, replies, address),
  ];
}
