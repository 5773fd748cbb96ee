// From an address to the replies that it lists. The rules are those by which the figures count.

const RUBRIC_SCORE = "rubric_score";
const NOT_APPLICABLE = "not_applicable";
const OUTCOMES = ["passed", "failed", "ungraded"];
const FILTERS = [
  "system", "track", "task", "metric", "outcome", "language", "patient",
  "kind", "fault", "status", "rubric", "versus", "questions",
];
const PLACES = ["page", "item", "show", "repeat"];

function distinct(values) {
  return [...new Set(values)];
}

// Every value that each filter can take in this report.
function choices() {
  const { cases, sorts, checks, patients, systems } = contents;
  const named = (kind) => distinct(checks.filter((c) => c.kind === kind).map((c) => c.name)).sort();
  return {
    system: systems,
    track: distinct(cases.map((own) => own.track)).sort(),
    task: [...distinct(sorts.map((sort) => sort.task)).sort((a, b) => a - b).map(String), "all"],
    metric: [...named("metric"), RUBRIC_SCORE],
    outcome: [...OUTCOMES, "differs"],
    language: distinct(sorts.map((sort) => sort.language)),
    patient: patients.map((patient) => patient.name),
    kind: distinct(sorts.map((sort) => sort.kind)).sort(),
    fault: named("fault"),
    status: named("status"),
    rubric: named("rubric"),
    versus: cases.map((own) => `${own.system}:${own.track}`),
    questions: ["all"],
    show: systems,
  };
}

function readAddress(hash) {
  const address = {}, allowed = choices();
  for (const [key, value] of new URLSearchParams(hash.slice(1))) {
    if (![...FILTERS, ...PLACES].includes(key)) throw new Refusal(say("unknown_key", { key }));
    if (key in address) throw new Refusal(say("key_twice", { key }));
    const isKnown = key === "item" || (allowed[key]?.includes(value) ?? /^\d{1,9}$/.test(value));
    if (!isKnown) throw new Refusal(say("unknown_value", { key, value }));
    address[key] = value;
  }
  return address;
}

// `changes` set keys, or remove them with null.
function linkTo(address, changes = {}) {
  const merged = { ...address, ...changes };
  const given = [...FILTERS, ...PLACES].filter((key) => isGiven(merged[key]));
  return `#${new URLSearchParams(given.map((key) => [key, merged[key]]))}`;
}

function filtersOf(address) {
  return Object.fromEntries(Object.entries(address).filter(([key]) => FILTERS.includes(key)));
}

function outcomeOf({ met, isError }) {
  return met === null ? "ungraded" : met === isError ? "failed" : "passed";
}

// What the address measures in a reply, or null if the reply has no such measure.
// `value` is as the figures count it: what was not judged counts against the system.
function measureOf(mark, { metric = "correct", rubric }) {
  const find = (kind, name) => mark.of(kind).find((check) => check.name === name);
  if (metric === RUBRIC_SCORE ? !mark.score : !find("metric", metric)) return null;
  if (metric === RUBRIC_SCORE && !rubric) {
    return { value: mark.score[0], outcome: mark.score[0] === 100 ? "passed" : "failed" };
  }
  const check = rubric ? find("rubric", rubric) : find("metric", metric);
  if (!check) return null;
  return { value: Number(check.met ?? check.isError), outcome: outcomeOf(check), check };
}

// One system on one track, with each distinct mark judged once.
async function loadSide(own, address) {
  const { marks, repeats } = await load(`marks/${own.number}`);
  const judged = marks.map((packed) => {
    const mark = packed && decodedMark(packed), measure = mark && measureOf(mark, address);
    if (!measure) return null;
    const hasFault = !address.fault || mark.of("fault").some((f) => f.name === address.fault);
    const fits = hasFault && mark.status === (address.status ?? mark.status);
    const isCounted = mark.status !== NOT_APPLICABLE || address.status === NOT_APPLICABLE;
    return { ...measure, mark, fits, isCounted };
  });
  return repeats.map(([repeat, marks]) => ({ ...own, repeat, at: (item) => judged[marks[item]] }));
}

// For each sort of item: "listed", the reason why a figure leaves it out, or null.
function standingOfSorts(address) {
  const { sorts } = contents;
  const cohort = sorts.filter((sort) => !sort.isScenario);
  const languages = distinct((cohort.length ? cohort : sorts).map((sort) => sort.language)).length;
  return sorts.map((sort) => {
    const task = address.task === "all" ? undefined : address.task;
    const wanted = [[task, String(sort.task)], [address.kind, sort.kind], [address.language, sort.language]];
    if (wanted.some(([asked, own]) => asked !== undefined && asked !== own)) return null;
    // A patient or a kind is either a scenario's or not, so naming one leaves no doubt.
    const isOverall = !address.task && !address.kind && !address.patient;
    if (sort.isScenario && isOverall) return "scenarios";
    const isPaired = !address.language || address.questions || sort.versions === languages;
    return isPaired ? "listed" : "untranslated";
  });
}

// Of one side's repeats, as a paired difference takes them.
function averaged(columns, item) {
  const found = columns.map((column) => column.at(item)).filter((own) => own?.isCounted);
  if (!found.length) return null;
  const outcomes = found.map((own) => own.outcome);
  return {
    ...found[0],
    value: found.reduce((sum, own) => sum + own.value, 0) / found.length,
    outcome: ["failed", "ungraded", "passed"].find((outcome) => outcomes.includes(outcome)),
    fits: found.some((own) => own.fits),
    outcomes,
  };
}

// With `versus` there is one column, with a row for each item that both sides have.
async function loadColumns(address) {
  const chosen = contents.cases.filter((own) =>
    own.system === (address.system ?? own.system) && own.track === (address.track ?? own.track));
  if (!address.versus) {
    if (address.outcome === "differs") throw new Refusal(say("differs_alone"));
    return (await Promise.all(chosen.map((own) => loadSide(own, address)))).flat();
  }
  if (chosen.length !== 1) throw new Refusal(say("versus_alone"));
  const sides = [chosen[0], versusCase(address)];
  const [first, second] = await Promise.all(sides.map((own) => loadSide(own, address)));
  const at = (item) => {
    const own = averaged(first, item), other = own && averaged(second, item);
    return other && { ...own, other, differs: Math.abs(own.value - other.value) > 1e-9 };
  };
  return [{ ...chosen[0], at }];
}

function versusCase(address) {
  return contents.cases.find((own) => `${own.system}:${own.track}` === address.versus);
}

async function selectAnew(address) {
  const [columns, sorts] = await Promise.all([loadColumns(address), load("sorts")]);
  const standings = standingOfSorts(address);
  const patient = contents.patients.find((own) => own.name === address.patient);
  const { start, end } = patient ?? { start: 0, end: sorts.length };
  const counts = { passed: 0, failed: 0, ungraded: 0, differs: 0 };
  const outside = { scenarios: 0, untranslated: 0, not_applicable: 0 };
  const cells = new Uint32Array((end - start) * columns.length);
  let length = 0, isError = false;
  for (let item = start; item < end; item++) {
    const standing = standings[sorts[item]];
    for (let column = 0; standing && column < columns.length; column++) {
      const found = columns[column].at(item);
      if (!found?.fits) continue;
      const isWanted = !address.outcome || address.outcome === found.outcome
        || (address.outcome === "differs" && found.differs);
      if (standing !== "listed") {
        if (isWanted && found.isCounted) outside[standing]++;
      } else if (!found.isCounted) outside.not_applicable++;
      else {
        counts[found.outcome]++;
        if (found.differs) counts.differs++;
        if (found.check?.isError) isError = true;
        if (isWanted) cells[length++] = item * columns.length + column;
      }
    }
  }
  const row = (at) => {
    const item = Math.floor(cells[at] / columns.length), column = columns[cells[at] % columns.length];
    return { ...column, item, found: column.at(item) };
  };
  // The first row of that item, or of the next one that is listed.
  const rowFrom = (item) => {
    let low = 0, high = length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cells[middle] < item * columns.length) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const total = counts.passed + counts.failed + counts.ungraded;
  return { length, total, counts, outside, isError, row, rowFrom };
}

let lastSelection = {};

async function select(address) {
  const key = linkTo(filtersOf(address));
  if (lastSelection.key === key) return lastSelection.selection;
  const selection = await selectAnew(address);
  lastSelection = { key, selection };
  return selection;
}
