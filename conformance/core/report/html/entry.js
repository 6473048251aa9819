// One entry of the listing: a case's steps, and what was expected against what was observed.

const data = JSON.parse(document.getElementById("data").textContent);

// The only way that content enters the page, and it always enters as text.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function button(selector, label, action) {
  const element = make(selector, label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

// Content exists only while it is shown, which keeps thousands of results cheap.
function folded(selector, summary, content, open) {
  const details = make(selector, make("summary", summary));
  const fill = () => {
    while (!details.open && details.children[1]) details.children[1].remove();
    if (details.open && !details.children[1]) details.append(...content().filter(Boolean));
  };
  details.open = open;
  fill();
  details.addEventListener("toggle", fill);
  return details;
}

function facts(rows) {
  const given = Object.entries(rows).filter(([, value]) => value);
  return make("dl", given.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}

function toneOf(outcome) {
  return { pass: "good", unsupported: "plain" }[outcome] ?? "bad";
}

// A `tag` stands in for an outcome that would mislead by itself.
function outcomeTag(view, tag = view.tag) {
  return make(`span.tag.signed.${tag?.tone ?? toneOf(view.outcome)}`, tag?.text ?? view.kind ?? view.outcome);
}

function entryElement(entry, open) {
  const last = entry.views.at(-1);
  const summary = [
    (last || entry.tag) && outcomeTag(last, entry.tag),
    make("code", entry.id),
    make("span.quiet", [entry.route, entry.level].filter(Boolean).join(", ")),
    last && make("span", data.cases[last.case].title),
  ];
  const content = () => {
    const sides = make("div.sides", entry.views.map(viewElement));
    return [make("div.inside", ownLink(entry), entry.change && changeFacts(entry.change), sides)];
  };
  return folded("details.entry", summary, content, open);
}

function ownLink(entry) {
  const link = make("a.own", "Link to this case");
  link.href = `#${new URLSearchParams({ text: entry.names[0], backend: entry.backend, open: entry.key })}`;
  return link;
}

function changeFacts(change) {
  const rows = change.elements?.map((each) => [each.index, each.old, each.new]);
  return facts({
    At: change.subject && make("code", change.subject),
    Old: make("code", change.old),
    New: make("code", change.new),
    Moved: change.moved && [change.moved, elementTable(["Old", "New"], rows)],
    Rerun: change.rerun && command(change.rerun),
  });
}

function viewElement(view) {
  const spec = data.cases[view.case];
  const deciding = spec.steps.find((step) => step.number === view.step);
  const rows = view.difference?.first.map((each) => [each.index, each.expected, each.observed]);
  const [expected, observed] = markDiffering(view, rows ?? []);
  return make(
    "div",
    view.side && make("h3", `${view.side} `, outcomeTag(view)),
    facts({
      Incident: view.incident,
      Result: view.message,
      Expected: view.expected && make("code", expected),
      Observed: view.observed && make("code", observed),
      "First to differ": rows && elementTable(["Expected", "Observed"], rows),
      Blame: view.blame,
      Documented: view.documented,
      Known: view.reason,
      Surprise: view.surprise,
      Model: spec.models.length && make("code", spec.models.join("\n")),
      Steps: make("ol.steps", spec.steps.map((step) => stepElement(step, view, spec))),
      Why: spec.why,
      Spec: make("code", `${spec.file}:${(deciding ?? spec).line}`),
      Stderr: view.stderr && scrolling(view.stderr),
      Rerun: view.rerun && command(view.rerun),
    }),
  );
}

function stepElement(step, view, spec) {
  const refusal = view.refusals[step.number];
  const lines = [
    make("code", step.text),
    step.expect && make("code", `  expect: ${step.expect}`),
    refusal !== undefined && make("code", `  refused: ${refusal}`),
  ];
  const item = make("li", lines);
  item.value = step.number;
  item.style.paddingLeft = `${0.3 + step.depth}rem`;
  if (step.number === view.step) {
    item.classList.add("deciding", toneOf(view.outcome));
    item.append(make("strong.signed", `${view.kind ?? view.outcome} here`));
  } else if (step.number === view.seen_at) {
    item.append(make("strong.quiet", "It showed here"));
  } else if (isUnreached(step, view, spec)) {
    item.classList.add("unreached");
  }
  return item;
}

// The steps of a block come after it in the list, yet ran before it was judged.
function isUnreached(step, view, spec) {
  const last = spec.steps.find((each) => each.number === Math.max(view.step, view.seen_at ?? 0));
  const next = spec.steps.find((each) => each.number > last?.number && each.depth <= last.depth);
  return step.number >= next?.number;
}

// A small tensor's texts are `dtype [a, b]`. Elements may differ within the tolerance, so only
// the pairs that the report lists as differing are marked.
function markDiffering(view, rows) {
  const sides = [view.expected, view.observed].map((text) => (text ?? "").split(/(\[|, |\]$)/));
  const shows = (full, brief) => full === brief || full.startsWith(`${brief} (`);
  const differs = (at) => rows.some(([, one, other]) => shows(one, sides[0][at]) && shows(other, sides[1][at]));
  return sides.map((pieces) => pieces.map((piece, at) => (differs(at) ? make("mark", piece) : piece)));
}

function elementTable(headings, rows) {
  if (!rows.length) return null;
  const line = ([index, one, other]) =>
    make("tr", [`[${index.join(", ")}]`, one, make("mark", other)].map((cell) => make("td", make("code", cell))));
  return make("table.elements", make("tr", ["Index", ...headings].map((text) => make("th", text))), rows.map(line));
}

function scrolling(text) {
  const element = make("pre", text);
  element.tabIndex = 0;
  return element;
}

function command(text) {
  const shown = make("pre", text);
  const copy = button("button", "Copy", async () => {
    // Where the clipboard is closed to the page, the selection is there for Ctrl-C.
    getSelection().selectAllChildren(shown);
    copy.textContent = await navigator.clipboard?.writeText(text).then(() => "Copied", () => null) ?? "Selected";
  });
  return make("div.command", shown, copy);
}
