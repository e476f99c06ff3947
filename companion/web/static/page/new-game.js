// Starting a game: which one, under the camera or by taps, who plays, and by which rules.
import { send } from "./api.js";
import { fill, html, whenChanged } from "./dom.js";
import { inForce } from "./fields.js";
import { boardModule } from "./modules.js";
import { badge, colourName } from "./players.js";
import { go, route } from "./router.js";
import { chosenRules, ruleField } from "./rule-fields.js";
import { dialog } from "./sheets.js";
import { table, watch } from "./table.js";
import { tr } from "./words.js";

const nextNames = () => table.status.next_names ?? table.status.names;
const simulation = () => table.status.panels.simulation;
const usualColours = (game) => boardModule(game.name)?.colours ?? [];

export async function newGame(wish) {
  const byTaps = wish?.byTaps ?? (table.status.by_taps || !table.hasCamera);
  const plan = { game: table.game, byTaps, players: [], names: {}, rules: {} };
  if (table.status.players.length > 1) plan.players = table.status.players.map(({ colour }) => colour);
  if (simulation() && !plan.byTaps) plan.players = simulation().colours;
  const form = html("div.stack.new-game");
  let stopWatching;

  const begun = await dialog(tr("New game"), (close) => {
    const draw = () => fill(form, fields(plan, draw, start));
    async function start(event) {
      const button = event.currentTarget;
      button.disabled = true;
      if (await begin(plan)) close(true);
      button.disabled = false;
    }
    const redraw = whenChanged(draw);
    stopWatching = watch((status) => redraw(table.about.games.map(usualColours), status.phase === "playing"));
    return form;
  });
  stopWatching();
  if (begun && (plan.byTaps || route()[0] !== "tab")) go("");
}

async function begin(plan) {
  const [game, players, rules] = [plan.game.name, seated(plan), rulesOf(plan)];
  if (Object.keys(plan.names).length && !(await send("names", { names: plan.names, later: true }))) return false;
  if (simulation() && !plan.byTaps) return send("sim-new", { game, players, rules });
  const setting = plan.byTaps ? { game, players, header: rules } : { game };
  return (await send("new", setting)) && send("rules", { rules });
}

function houseRules(game) {
  const { house_rules, house_rules_by_game } = table.status;
  return game === table.status.game ? house_rules : house_rules_by_game?.[game];
}

/** What the sheet shows, which is what the game gets. */
const rulesOf = ({ game, rules }) => chosenRules(game.options, { ...houseRules(game.name), ...rules[game.name] });

/** The virtual table has the figures of the game's box and no others. */
const offered = ({ game, byTaps }) => [...new Set([...usualColours(game), ...(byTaps ? table.about.colours : [])])];
const seated = (plan) => plan.players.filter((colour) => offered(plan).includes(colour));

function fields(plan, draw, start) {
  plan.byTaps ||= !plan.game.watchable;
  const { game, byTaps } = plan;
  const [players, rules] = [seated(plan), rulesOf(plan)];
  const change = (changes) => {
    Object.assign(plan, changes);
    draw();
  };
  const option = (key, label, pressed, changes) =>
    html("button", { "data-key": key, "aria-pressed": pressed, onclick: () => change(changes) }, label);
  const seat = (colour) => {
    const place = players.indexOf(colour) + 1;
    const label = [badge(colour), html("span.name", {}, colourName(colour)), place > 0 && html("span.chip", {}, place)];
    return option(colour, label, place > 0, {
      players: place ? players.filter((c) => c !== colour) : [...players, colour],
    });
  };
  const setRule = (key) => (value) => change({ rules: { ...plan.rules, [game.name]: { ...rules, [key]: value } } });
  const group = (tag, label, ...buttons) => html(tag, { role: "group", "aria-label": label }, buttons);
  const seatsChosen = byTaps || Boolean(simulation());
  const ready = !seatsChosen || game.seats.includes(players.length);

  return [
    group(
      "div.segments",
      tr("Game"),
      table.about.games.map((g) => option(g.name, g.title, g.name === game.name, { game: g })),
    ),
    table.hasCamera &&
      game.watchable &&
      group(
        "div.segments",
        tr("Scoring"),
        option("camera", tr("With the camera"), !byTaps, { byTaps: false }),
        option("taps", tr("By taps"), byTaps, { byTaps: true }),
      ),
    seatsChosen
      ? [
          html(
            "p",
            {},
            tr("Tap {fewest} to {most} colours, in their order of play.", {
              fewest: game.seats[0],
              most: game.seats.at(-1),
            }),
          ),
          group("div.seats", tr("Players"), offered(plan).map(seat)),
        ]
      : html("p", {}, tr("Lay the game out under the camera. It finds the players as they take their first turns.")),
    (seatsChosen ? players : usualColours(game)).map((colour) => nameField(colour, plan.names)),
    html(
      "datalist",
      { id: "new-game-people" },
      (table.status.people ?? []).map((value) => html("option", { value })),
    ),
    inForce(game.options, rules).map((each) => ruleField(each, rules[each.key], setRule(each.key))),
    html(
      "div.stack.start",
      {},
      table.status.phase === "playing" && html("p.notice", {}, tr("The game under way will be put away unfinished.")),
      html("button.primary", { "data-key": "start", disabled: !ready, onclick: start }, tr("Start")),
    ),
  ];
}

function nameField(colour, names) {
  const input = html("input", {
    type: "text",
    value: names[colour] ?? nextNames()[colour],
    list: "new-game-people",
    maxlength: 40,
    placeholder: colourName(colour),
    autocomplete: "off",
    "data-key": `name ${colour}`,
    "aria-label": tr("{player}'s name", { player: colourName(colour) }),
    oninput: () => (names[colour] = input.value),
  });
  return html("label.named", {}, badge(colour), input);
}
