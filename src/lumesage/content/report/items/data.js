// Loads shards as scripts, which works from a file too. Each calls `shard` with its value.

const SHARDS_KEPT = 200;
const shards = new Map();
let contents;

// A message for the reader, as against a fault in this code.
class Refusal extends Error {}

function shard(value) {
  document.currentScript.value = value;
}

function load(name) {
  const source = `${document.body.dataset.folder}/${name}.js`;
  const loading = shards.get(name) ?? new Promise((resolve, reject) => {
    const settle = () => {
      script.remove();
      if (script.value !== undefined) return resolve(script.value);
      shards.delete(name);
      reject(new Refusal(words ? say("unloaded", { file: source }) : `${source}?`));
    };
    const script = element("script", { src: source, load: settle, error: settle });
    document.head.append(script);
  });
  shards.delete(name);
  shards.set(name, loading);
  if (shards.size > SHARDS_KEPT) shards.delete(shards.keys().next().value);
  return loading;
}

async function loadContents() {
  const listed = load("contents");
  listed.catch(() => {});
  words = await load(`words/${document.body.dataset.language}`);
  const { patients, sorts, checks, cases, ...rest } = await listed;
  let end = 0;
  contents = {
    ...rest,
    patients: patients.map(([name, count]) => ({ name, start: end, end: (end += count) })),
    sorts: sorts.map(([task, kind, language, versions, isScenario]) =>
      ({ task, kind, language, versions, isScenario })),
    checks: checks.map(([kind, name, met, isError, decidedBy, points]) =>
      ({ kind, name, met, isError, decidedBy, points })),
    cases: cases.map(([system, track], number) => ({ system, track, number })),
  };
}

function decodedMark([numbers, score]) {
  const checks = numbers.map((number) => contents.checks[number]);
  const of = (kind) => checks.filter((check) => check.kind === kind);
  return { checks, score, of, status: of("status")[0].name };
}

function patientOf(item) {
  let low = 0, high = contents.patients.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (item < contents.patients[middle].end) high = middle;
    else low = middle + 1;
  }
  return { ...contents.patients[low], number: low, at: item - contents.patients[low].start };
}

// The hash is the one in index.py.
async function itemNumber(id) {
  let hash = 0;
  for (const character of id) hash = (hash * 31 + character.codePointAt(0)) % 1000003;
  const found = (await load(`ids/${hash % contents.idShards}`)).find(([own]) => own === id);
  if (!found) throw new Refusal(say("unknown_value", { key: "item", value: id }));
  return found[1];
}

async function loadQuestion(item) {
  const patient = patientOf(item);
  const [questions, sorts] = await Promise.all([load(`questions/${patient.number}`), load("sorts")]);
  const [id, question] = questions[patient.at];
  return { number: item, id, question, patient: patient.name, ...contents.sorts[sorts[item]] };
}

async function loadItem(item) {
  const patient = patientOf(item);
  const [asked, { items, pool }] =
    await Promise.all([loadQuestion(item), load(`patients/${patient.number}`)]);
  const own = items[patient.at];
  const pieces = (numbers) =>
    numbers.map((n) => pool[n]).map(([kind, text, number]) => ({ kind, text, number }));
  return {
    ...asked,
    base: own.base,
    reference: pool[own.reference],
    right: pool[own.right],
    edits: pool[own.edits],
    spots: pool[own.spots].map(([kind, words, report, day, page, image, size, outline]) =>
      ({ kind, words, report, day, page, image, size, outline })),
    outcomes: pool[own.outcomes].map(([system, track, repeat, value, status]) =>
      ({ system, track, repeat, value, status })),
    prompts: new Map(Object.entries(own.prompts).map(([track, own]) => [track, pieces(own)])),
  };
}

async function loadReplies(item, system) {
  const patient = patientOf(item);
  const { items, pool } = await load(`replies/${contents.systems.indexOf(system)}/${patient.number}`);
  return items[patient.at].map(([track, repeat, turns, mark, opinions, usage]) => ({
    system, track, repeat, usage,
    turns: turns.map((n) => pool[n]).map(([text, answer, isAll]) => ({ text, answer, isAll })),
    mark: decodedMark(pool[mark]),
    opinions: pool[opinions].map(([criterion, judge, experts, status, reason]) =>
      ({ criterion, judge, experts, status, reason })),
  }));
}
