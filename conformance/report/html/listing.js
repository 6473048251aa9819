// The filters and the list that they choose. The address holds the filters, so a view can be linked.

const PAGE = 50;
// So few are shown with their groups open.
const FEW = 30;

const form = document.getElementById("filters");
const listing = document.getElementById("listing");
const controls = [...form.querySelectorAll("[name]")];
const entries = data.groups.flatMap((group) => group.entries);

for (const group of data.groups) {
  for (const entry of group.entries) {
    entry.section = group.section;
    entry.area = entry.views.length ? entry.id.split("/")[0] : "";
  }
}

function plural(count) {
  return `${count.toLocaleString("en")} ${listing.dataset.noun}${count === 1 ? "" : "s"}`;
}

function searchText(entry, group) {
  entry.searchText ??= [
    group.title, entry.id, entry.backend, entry.route, entry.change?.old, entry.change?.new,
    ...entry.views.flatMap((view) => [
      data.cases[view.case].title, view.kind, view.message, view.expected, view.observed, view.stderr,
    ]),
  ].join("\n").toLowerCase();
  return entry.searchText;
}

function chosenGroups() {
  const { text, ...exact } = Object.fromEntries(new FormData(form));
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = Object.entries(exact).filter(([, value]) => value);
  const matches = (entry, group) =>
    wanted.every(([name, value]) => entry[name] === value) &&
    words.every((word) => searchText(entry, group).includes(word));
  return data.groups
    .map((group) => ({ ...group, entries: group.entries.filter((entry) => matches(entry, group)) }))
    .filter((group) => group.entries.length);
}

function paged(items, element) {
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
  showPage();
  return holder;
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
    paged(group.entries, (entry, at) => entryElement(entry, at === 0 && opensExample)),
  ];
  return folded(`details.card.group.${tone}`, summary, content, onlyGroup || total <= FEW);
}

function countEntries(groups) {
  return groups.reduce((sum, group) => sum + group.entries.length, 0);
}

function show() {
  const groups = chosenGroups();
  const total = countEntries(groups);
  const sections = Object.entries(data.sections).flatMap(([key, { heading }]) => {
    const members = groups.filter((group) => group.section === key);
    if (!members.length) return [];
    return make(
      "section",
      make("h2", `${heading} `, make("span.quiet", plural(countEntries(members)))),
      paged(members, (group) => groupElement(group, total, groups.length === 1)),
    );
  });
  listing.replaceChildren(...sections);
  const share = total === entries.length ? "" : `${total.toLocaleString("en")} of `;
  document.getElementById("count").textContent = share + plural(entries.length);
}

function readAddress() {
  const filters = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) control.value = filters.get(control.name) ?? "";
  show();
}

function writeAddress() {
  const filters = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", `#${filters}`);
  show();
}

function setUpFilters() {
  for (const select of form.querySelectorAll("select")) {
    const isSection = select.name === "section";
    const values = [...new Set(entries.map((entry) => entry[select.name]))].filter(Boolean);
    const option = (value) => new Option(isSection ? data.sections[value].heading : value, value);
    select.append(new Option("All", ""), ...(isSection ? values : values.sort()).map(option));
  }
  form.addEventListener("input", writeAddress);
  form.addEventListener("submit", (event) => event.preventDefault());
  document.getElementById("clear").addEventListener("click", () => {
    form.reset();
    writeAddress();
  });
  addEventListener("hashchange", readAddress);
  for (const link of document.querySelectorAll("a[href^='#']")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      history.pushState(null, "", link.hash);
      readAddress();
      form.focus({ preventScroll: true });
      form.scrollIntoView();
    });
  }
}

// The matrix is one stop for Tab, and the arrow keys move within it.
function setUpMatrix() {
  const table = document.getElementById("matrix");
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
