// Lines and polygons as lists of points, on a tile that is 100 wide.

export const CENTRE = [50, 50];
export const CORNERS = [
  [0, 0],
  [100, 0],
  [100, 100],
  [0, 100],
]; // side n runs from corner n to corner n + 1
export const MIDDLES = [
  [50, 0],
  [100, 50],
  [50, 100],
  [0, 50],
];

export const between = (a, b, t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const path = (points) => `M${points.map(([x, y]) => `${+x.toFixed(1)} ${+y.toFixed(1)}`).join("L")}`;

/** The Bézier curve with these control points. */
export function curve(...controls) {
  const at = (points, t) =>
    points.length > 1
      ? at(
          points.slice(1).map((p, i) => between(points[i], p, t)),
          t,
        )
      : points[0];
  return Array.from({ length: 21 }, (_, i) => at(controls, i / 20));
}

export function inside([x, y], polygon) {
  let crossings = 0;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon.at(i - 1);
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) crossings += 1;
  });
  return crossings % 2 === 1;
}

/** How far a point is from the tile's rim and from obstacles, each `{points, radius}`. */
export function room(point, obstacles) {
  let least = Math.min(point[0], point[1], 100 - point[0], 100 - point[1]);
  for (const { points, radius } of obstacles) {
    for (const other of points) least = Math.min(least, distance(point, other) - radius);
  }
  return least;
}

const GRID = Array.from({ length: 441 }, (_, i) => [10 + 4 * (i % 21), 10 + 4 * Math.floor(i / 21)]);

/** The allowed point with the most room; among nearly equal ones, that nearest to `near`. */
export function roomiest(allowed, obstacles, near = CENTRE) {
  let best = { point: near, merit: -Infinity };
  for (const point of GRID.filter(allowed)) {
    const merit = room(point, obstacles) - 0.03 * distance(point, near);
    if (merit > best.merit) best = { point, merit };
  }
  return best.point;
}
