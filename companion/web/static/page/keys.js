// The keyboard, for controls that are drawn and so get nothing from the browser.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A listener for "keydown": Enter and Space `press`, and an arrow key calls `step` with its direction. */
export const onKeys = (press, step) => (event) => {
  if (press && (event.key === "Enter" || event.key === " ")) press();
  else if (step && event.key in ARROWS) step(ARROWS[event.key]);
  else return;
  event.preventDefault();
};
