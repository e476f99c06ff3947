// The game on the set-up screen: its rule switches and its extra pages.
import { send } from "./api.js";
import { card, fill, html, whenChanged } from "./dom.js";
import { inForce } from "./fields.js";
import { boardModule } from "./modules.js";
import { newGame } from "./new-game.js";
import { openPage } from "./router.js";
import { chosenRules, ruleField } from "./rule-fields.js";
import { choose } from "./sheets.js";
import { learn, table } from "./table.js";
import { tr } from "./words.js";

const WHEN = [
  { value: "now", label: tr("Now, and rescore this game") },
  { value: "later", label: tr("From the next game on") },
];

export function gameCard() {
  const body = html("div.stack");
  let refusals = 0; // each forces a redraw, which puts the control back

  async function setRule(key, value) {
    const when = table.status.phase === "playing" ? await choose(tr("When should that hold?"), WHEN) : "now";
    if (when && (await send("rules", { rules: { [key]: value }, later: when === "later" }))) return;
    refusals += 1;
    learn({});
  }

  const draw = whenChanged((game, rules, pages, differs) =>
    fill(
      body,
      html(
        "div.heading",
        {},
        html("strong", {}, game.title),
        html("button.primary", { onclick: newGame }, tr("New game")),
      ),
      pageButtons(pages),
      differs && html("p.notice", {}, tr("These rules are for the next game. The one under way keeps its own.")),
      inForce(game.options, rules).map((each) => ruleField(each, rules[each.key], (value) => setRule(each.key, value))),
    ),
  );

  function show({ game, header, house_rules, phase }) {
    const chosen = (rules) => Object.values(chosenRules(table.game.options, rules));
    const differs = phase === "playing" && String(chosen(header)) !== String(chosen(house_rules));
    draw(table.game, chosenRules(table.game.options, house_rules), boardModule(game)?.pages ?? {}, differs, refusals);
  }
  return { element: card(tr("Game"), body), show };
}

const pageButtons = (pages) =>
  Object.entries(pages).map(([page, title]) => html("button", { onclick: () => openPage(page) }, title));
