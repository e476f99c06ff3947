// Past games, the results of each player, and the way in and out for game records.
import { get, upload } from "./api.js";
import { card, fill, html, listed } from "./dom.js";
import { icon } from "./icons.js";
import { pastNotes } from "./joined.js";
import { owl } from "./owl.js";
import { figures, openPerson, tenths } from "./person.js";
import { badge } from "./players.js";
import { toast } from "./sheets.js";
import { table } from "./table.js";
import { language, tr, trn, withLanguage } from "./words.js";

const STATES = { unfinished: tr("unfinished"), abandoned: tr("abandoned") };

let screen; // kept, with its pages and its place, while a game is looked at

export function aboutGame({ started, turns, state, joined, duration, players, out_of_time }) {
  const when = started && new Date(started).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const late = players.filter(({ colour }) => out_of_time.includes(colour)).map(({ name }) => name);
  return [
    when,
    trn("{n} turn", "{n} turns", turns),
    duration >= 60 && tr("{minutes} min", { minutes: Math.round(duration / 60) }),
    joined && tr("joined"),
    STATES[state],
    late.length > 0 && tr("out of time: {players}", { players: listed(late) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export const historyScreen = () => (screen ??= pastGames());

function pastGames() {
  const [games, more, standings] = [html("ol.past-games"), html("div.stack"), html("div.stack.standings")];
  const parts = [standings, card(tr("Past games"), games, more), filesCard()];
  const locked = html("p.notice", {}, tr("Past games need the table's key. Scan the table's QR code."));
  const element = html("div.history");
  let loaded; // the counts of changes that the lists show
  let [pages, asked, place] = [1, 0, null];

  async function loadPages() {
    let [found, page] = [[], {}];
    for (let left = pages; left > 0 && page.next !== null; left -= 1) {
      page = await get(page.next ? `/api/games?before=${page.next}` : "/api/games");
      if (!page) return null;
      found = [...found, ...page.games];
    }
    return { ...page, games: found };
  }

  function earlier() {
    pages += 1;
    load();
  }

  function draw(list, results) {
    fill(games, list.games.map(gameLine));
    fill(
      more,
      list.next && html("button", { "data-key": "more", onclick: earlier }, tr("Earlier games")),
      !list.total &&
        html("div.nothing", {}, owl("asleep"), html("p", {}, tr("No games yet. Each one is kept here as you play."))),
    );
    fill(
      standings,
      table.about.games.map((game) => standingsCard(game, results.standings)),
    );
  }

  async function load() {
    const ticket = (asked += 1);
    const [results, list] = await Promise.all([get("/api/standings"), loadPages()]);
    if (ticket !== asked) return;
    if (results && list) return draw(list, results);
    loaded = undefined;
    if (!games.children.length)
      fill(more, html("p.notice", {}, tr("The past games will show once the table answers.")));
  }

  function show({ history_changes, changes }) {
    if (element.firstChild !== (table.trusted ? standings : locked)) fill(element, table.trusted ? parts : locked);
    if (place !== null) scrollTo(0, place);
    place = null;
    if (!table.trusted || loaded === `${history_changes} ${changes}`) return;
    loaded = `${history_changes} ${changes}`;
    load();
  }
  return { element, show, leave: () => (place = scrollY) };
}

function gameLine(game) {
  const result = ({ colour, name, score, won }) =>
    html(
      "span.result",
      { class: won ? "winner" : null },
      badge(colour),
      html("bdi.name", {}, name),
      html("b", {}, score),
      won && [icon("crown"), html("span.unseen", {}, tr("won"))],
    );
  return html(
    "li",
    {},
    html(
      "a",
      { href: `#/history/${game.number}`, "data-key": game.number },
      html("strong", {}, game.title),
      html("span.row", {}, game.players.map(result)),
      html("span.soft", {}, aboutGame(game)),
      pastNotes(game),
    ),
  );
}

function standingsCard({ name, title }, standings) {
  const rows = standings.filter(({ game }) => game === name);
  const opener = (person) =>
    html("button.person", { "data-key": person, onclick: () => openPerson(person, name, gameLine) }, person);
  const row = ({ name, played, won, best, average }) => [opener(name), played, won, best, tenths(average)];
  const headings = [tr("Player"), tr("Games"), tr("Wins"), tr("Best"), tr("Mean")];
  return rows.length > 0 && card(title, figures(headings, rows.map(row)));
}

function filesCard() {
  const picker = html("input", { type: "file", hidden: true, onchange: takeIn });

  async function takeIn() {
    const count = picker.files.length > 0 && (await upload("/api/games", { records: picker.files[0] }));
    picker.value = "";
    if (!count) return;
    const added = count.known
      ? trn("{n} game added; {known} here already.", "{n} games added; {known} here already.", count.added, count)
      : trn("{n} game added.", "{n} games added.", count.added);
    toast([added, ...(count.warnings ?? []).slice(0, 3)].join(" "));
  }
  return card(
    tr("Files"),
    html("a.button", { href: withLanguage("/api/results.csv"), download: true }, tr("Export results for a spreadsheet")),
    html("a.button", { href: "/api/games.jsonl", download: true }, tr("Export all game records")),
    html("button", { onclick: () => picker.click() }, tr("Import game records")),
    picker,
  );
}
