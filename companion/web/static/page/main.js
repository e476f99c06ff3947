// Starts the page and shows the screen that the address names.
import { keepAwake } from "./awake.js";
import { cameraPhoneScreen, goOnFilming } from "./camera-offer.js";
import { stayConnected } from "./connection.js";
import { fill, html, whenChanged } from "./dom.js";
import { extraPage } from "./extra-page.js";
import { historyScreen } from "./history.js";
import { icon } from "./icons.js";
import { lessonScreen } from "./lessons.js";
import { liveScreen } from "./live.js";
import { panelTab } from "./panel-tab.js";
import { panels } from "./panels.js";
import { replayScreen } from "./replay.js";
import { route, tabPath } from "./router.js";
import { setupScreen } from "./setup.js";
import { toast } from "./sheets.js";
import { soundButton } from "./sound-button.js";
import { learn, table, watch } from "./table.js";
import { announceNews } from "./voice.js";
import { isWelcome, welcomeScreen } from "./welcome.js";
import { tr } from "./words.js";

let live, screen, shownPath;

function screenFor([kind, which]) {
  if (kind === "setup") return setupScreen();
  if (kind === "camera" && table.about.phone_camera) return cameraPhoneScreen();
  if (kind === "history" && table.about.history) return which ? replayScreen(which) : historyScreen();
  if (kind === "page") return extraPage(which);
  if (kind === "lesson") return lessonScreen(which);
  if (kind === "tab") return panelTab(which);
  if (isWelcome(table.status)) return welcomeScreen();
  return (live ??= liveScreen()); // kept, so that a turn half entered survives a look at another screen
}

const showTabs = whenChanged((tabs, path) => {
  const current = tabs.filter((tab) => path.startsWith(tab.path)).pop();
  const link = (tab) =>
    html(
      "a",
      {
        href: `#/${tab.path}`,
        class: tab.calling ? "calling" : null,
        "data-key": tab.label,
        "aria-current": tab === current ? "page" : null,
      },
      icon(tab.icon),
      tab.label,
    );
  fill(document.getElementById("tabs"), tabs.map(link));
});

function tabs() {
  const own = panels().filter(([, module]) => module.place === "tab");
  return [
    { path: "", label: tr("Game"), icon: "game", calling: ["foul", "question"].includes(table.status.verdict.kind) },
    ...own.map(([name, module]) => ({ path: `tab/${name}`, label: module.title, icon: module.icon ?? "game" })),
    ...(table.about.history ? [{ path: "history", label: tr("History"), icon: "history" }] : []),
    { path: "setup", label: tr("Set-up"), icon: "setup" },
  ];
}

function show(status) {
  const path = route().join("/") || (isWelcome(status) ? "welcome" : "");
  if (path !== shownPath || (screen.welcomes && !isWelcome(status))) {
    screen?.leave?.();
    [shownPath, screen] = [path, screenFor(route())];
    fill(document.getElementById("screens"), screen.element);
    scrollTo(0, 0);
  }
  document.getElementById("title").textContent = isWelcome(status) && route()[0] !== "page" ? "Tabletop Companion" : status.title;
  showTabs(tabs(), tabPath());
  screen.show(status);
}

if (route()[0] === "old-key") {
  history.replaceState(null, "", "/");
  toast(tr("That QR code is out of date. You can watch; scan the new code to take part."), "bad");
}
document.getElementById("top").append(soundButton());
watch(show);
watch(announceNews);
addEventListener("hashchange", () => learn({}));
stayConnected();
goOnFilming();
keepAwake();
