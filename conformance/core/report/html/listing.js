// The filters and the list that they choose. The address holds the filters and what is open, so
// a view can be linked, and Back returns to it.

const PAGE = 50;
// So few are shown with their groups open.
const FEW = 30;

const form = document.getElementById("filters");
const listing = document.getElementById("listing");
const controls = [...form.querySelectorAll("[name]")];
const entries = data.groups.flatMap((group) => group.entries);

for (const [number, group] of data.groups.entries()) {
  group.key = String(number);
  for (const entry of group.entries) {
    entry.section = group.section;
    entry.area = entry.views.length ? entry.id.split("/")[0] : "";
    entry.names = entry.route ? entry.route.split(", ").map((route) => `${entry.id}@${route}`) : [entry.id];
    entry.key = `${entry.names[0]} ${entry.backend}`;
  }
}

function plural(count, noun = listing.dataset.noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function searchText(entry, group) {
  entry.searchText ??= [
    group.title, ...entry.names, entry.backend, entry.change?.old, entry.change?.new,
    ...entry.views.flatMap((view) => [
      data.cases[view.case].title, view.kind, view.message, view.expected, view.observed, view.stderr,
    ]),
  ].join("\n").toLowerCase();
  return entry.searchText;
}

// A whole `ID@ROUTE` means that one result, although it may be a part of other names.
function wordTest(word) {
  const isNamed = (entry) => entry.names.some((name) => name.toLowerCase() === word);
  if (word.includes("@") && entries.some(isNamed)) return isNamed;
  return (entry, group) => searchText(entry, group).includes(word);
}

function chosenGroups() {
  const { text, ...exact } = Object.fromEntries(new FormData(form));
  const tests = text.toLowerCase().split(/\s+/).filter(Boolean).map(wordTest);
  const wanted = Object.entries(exact).filter(([, value]) => value);
  const matches = (entry, group) =>
    wanted.every(([name, value]) => entry[name] === value) && tests.every((test) => test(entry, group));
  return data.groups
    .map((group) => ({ ...group, entries: group.entries.filter((entry) => matches(entry, group)) }))
    .filter((group) => group.entries.length);
}

function paged(items, element, isWanted) {
  const holder = make("div");
  let shown = 0;
  const more = button("button.more", "", () => showPage().querySelector("summary").focus());
  function showPage() {
    const page = items.slice(shown, shown + PAGE).map((item, at) => element(item, shown + at));
    shown += page.length;
    more.textContent = `Show more (${items.length - shown} left)`;
    holder.append(...page, more);
    if (shown === items.length) more.remove();
    return page[0];
  }
  const wanted = items.findLastIndex(isWanted);
  do showPage();
  while (shown <= wanted);
  return holder;
}

function address() {
  return new URLSearchParams(location.hash.slice(1));
}

function isInAddress(entry) {
  return address().has("open", entry.key);
}

function isGroupInAddress(group) {
  const view = address();
  const keys = new Set(view.getAll("open"));
  return view.has("group", group.key) || group.entries.some((entry) => keys.has(entry.key));
}

// `edit` changes the address to suit the state that the click is about to give the element.
function onFold(element, edit) {
  element.querySelector("summary").addEventListener("click", () => {
    const view = address();
    edit(view, !element.open);
    history.replaceState(null, "", `#${view}`);
  });
  return element;
}

function listedEntry(entry, isExample) {
  const element = entryElement(entry, isExample || isInAddress(entry));
  element.classList.toggle("linked", entry.key === address().getAll("open").at(-1));
  return onFold(element, (view, opens) => view[opens ? "append" : "delete"]("open", entry.key));
}

function groupElement(group, total, onlyGroup) {
  const { tone } = data.sections[group.section];
  const summary = [
    make("span.tag.signed", plural(group.entries.length)),
    group.backend && make("strong", group.backend),
    make("span", group.title),
  ];
  // The first entry is the group's smallest example.
  const opensExample = total === 1 || (total > FEW && tone !== "good");
  const content = () => [
    group.note && make("p.quiet", group.note),
    paged(group.entries, (entry, at) => listedEntry(entry, at === 0 && onlyGroup && opensExample), isInAddress),
  ];
  const open = onlyGroup || total <= FEW || isGroupInAddress(group);
  return onFold(folded(`details.card.group.${tone}`, summary, content, open), (view, opens) => {
    view[opens ? "append" : "delete"]("group", group.key);
    if (!opens) group.entries.forEach((entry) => view.delete("open", entry.key));
    else if (opensExample) view.append("open", group.entries[0].key);
  });
}

function countEntries(groups) {
  return groups.reduce((sum, group) => sum + group.entries.length, 0);
}

function show() {
  const groups = chosenGroups();
  const total = countEntries(groups);
  const sections = Object.entries(data.sections).flatMap(([key, { heading, meaning, group_noun }]) => {
    const members = groups.filter((group) => group.section === key);
    if (!members.length) return [];
    const causes = group_noun ? `${plural(members.length, group_noun)}, for ` : "";
    return make(
      "section",
      make("h2", `${heading} `, make("span.quiet", causes + plural(countEntries(members)))),
      meaning && make("p.quiet", meaning),
      paged(members, (group) => groupElement(group, total, groups.length === 1), isGroupInAddress),
    );
  });
  listing.replaceChildren(...sections);
  const share = total === entries.length ? "" : `${total.toLocaleString("en")} of `;
  document.getElementById("count").textContent = share + plural(entries.length);
}

function readAddress() {
  const filters = address();
  for (const control of controls) control.value = filters.get(control.name) ?? "";
  show();
  listing.querySelector(".linked")?.scrollIntoView();
}

// Each choice is a step for Back, and so is a search, however many keys it takes to type.
function writeAddress(isTyping) {
  const filters = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (isTyping && history.state?.isTyping) history.replaceState({ isTyping }, "", `#${filters}`);
  else history.pushState({ isTyping }, "", `#${filters}`);
  show();
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.hash);
  readAddress();
  form.focus({ preventScroll: true });
  form.scrollIntoView();
}

function setUpFilters() {
  for (const select of form.querySelectorAll("select")) {
    const isSection = select.name === "section";
    const values = [...new Set(entries.map((entry) => entry[select.name]))].filter(Boolean);
    const option = (value) => new Option(isSection ? data.sections[value].heading : value, value);
    select.append(new Option("All", ""), ...(isSection ? values : values.sort()).map(option));
  }
  form.addEventListener("input", (event) => writeAddress(event.target.name === "text"));
  form.addEventListener("submit", (event) => event.preventDefault());
  document.getElementById("clear").addEventListener("click", () => {
    form.reset();
    writeAddress(false);
  });
  addEventListener("hashchange", readAddress);
  document.addEventListener("click", followLink);
}

// The matrix is one stop for Tab, and the arrow keys move within it.
function setUpMatrix() {
  const table = document.getElementById("matrix");
  if (!table) return;
  const links = [...table.querySelectorAll("a")];
  const moves = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const makeStop = (stop) => links.forEach((link) => (link.tabIndex = link === stop ? 0 : -1));
  makeStop(links[0]);
  table.addEventListener("focusin", (event) => makeStop(event.target));
  table.addEventListener("keydown", (event) => {
    if (!moves[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = moves[event.key];
    let cell = event.target.closest("td");
    do {
      cell = table.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
    } while (cell && !cell.querySelector("a"));
    cell?.querySelector("a").focus();
  });
}

setUpFilters();
setUpMatrix();
readAddress();
