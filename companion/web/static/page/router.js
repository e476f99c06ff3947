// Screens go by the address's fragment, so that the phone's back button works.
let pageGiven;
let cameFrom = "";

export const route = () => location.hash.replace(/^#\/?/, "").split("/");
/** An extra page belongs to the tab from which it was opened. */
export const tabPath = () => (route()[0] === "page" ? cameFrom : route().join("/"));
export const givenToPage = () => pageGiven;

export function go(path) {
  location.hash = `/${path}`;
}

export function openPage(name, given) {
  if (route()[0] !== "page") cameFrom = route().join("/");
  pageGiven = given;
  go(`page/${name}`);
}

export function closePage() {
  pageGiven = undefined;
  go(cameFrom);
}
