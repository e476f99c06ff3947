// Starting a game: which one, under the camera or by taps, and who plays.
import { send } from "./api.js";
import { fill, html } from "./dom.js";
import { boardModule } from "./modules.js";
import { badge } from "./players.js";
import { go } from "./router.js";
import { dialog } from "./sheets.js";
import { name, table, watch } from "./table.js";

export async function newGame() {
  const plan = { game: table.game, byTaps: table.status.by_taps || !table.hasCamera, players: [] };
  if (table.status.players.length > 1) plan.players = table.status.players.map(({ colour }) => colour);
  const form = html("div.stack");
  let stopWatching;

  const agreed = await dialog("New game", (close) => {
    let usual;
    const draw = () => fill(form, fields(plan, draw, close));
    stopWatching = watch(() => {
      const colours = boardModule(plan.game.name)?.colours;
      if (colours !== usual) draw();
      usual = colours;
    });
    draw();
    return form;
  });
  stopWatching();
  if (agreed && (await send("new", { game: plan.game.name, players: plan.byTaps ? plan.players : undefined }))) go("");
}

function fields(plan, draw, close) {
  const { game, byTaps, players } = plan;
  const option = (key, label, pressed, change) => {
    const onclick = () => {
      Object.assign(plan, change);
      draw();
    };
    return html("button", { "data-key": key, "aria-pressed": pressed, onclick }, label);
  };
  const seat = (colour) => {
    const place = players.indexOf(colour) + 1;
    const label = [badge(colour), html("bdi.name", {}, name(colour)), place > 0 && html("span.chip", {}, place)];
    return option(colour, label, place > 0, {
      players: place ? players.filter((c) => c !== colour) : [...players, colour],
    });
  };
  const group = (tag, label, ...buttons) => html(tag, { role: "group", "aria-label": label }, buttons);
  const colours = new Set([...(boardModule(game.name)?.colours ?? []), ...table.about.colours]);
  const ready = !byTaps || game.seats.includes(players.length);

  return [
    group(
      "div.segments",
      "Game",
      table.about.games.map((g) => option(g.name, g.title, g.name === game.name, { game: g })),
    ),
    table.hasCamera &&
      group(
        "div.segments",
        "Scoring",
        option("camera", "With the camera", !byTaps, { byTaps: false }),
        option("taps", "By taps", byTaps, { byTaps: true }),
      ),
    byTaps
      ? [
          html("p", {}, `Tap ${game.seats[0]} to ${game.seats.at(-1)} colours, in their order of play.`),
          group("div.seats", "Players", [...colours].map(seat)),
        ]
      : html("p", {}, "Lay the game out under the camera. It finds the players as they take their first turns."),
    html("p.soft", {}, "Set-up has names, rules and expansions."),
    table.status.phase === "playing" && html("p.notice", {}, "The game under way will be put away unfinished."),
    html("button.primary", { "data-key": "start", disabled: !ready, onclick: () => close(true) }, "Start"),
  ];
}
