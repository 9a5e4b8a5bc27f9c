// Plane geometry and SVG helpers. A spot is [x, y].

function svg(parent, tag, attributes = {}, text = null) {
  const node = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  if (text !== null) node.textContent = text;
  return parent.appendChild(node);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const through = (spots) => "M" + spots.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
const short = (value) => String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 6)));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const listed = (items) => (items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join(""));

// Long names often differ only at the end, as "Sample 101" and "Sample 102" do, so the middle goes.
function clipped(text, most) {
  const letters = [...text];
  return letters.length > most ? [...letters.slice(0, most - 4), "…", ...letters.slice(-3)].join("") : text;
}

function mean(spots) {
  return [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
}

// `count` spots round a centre, starting from the top.
function around([x, y], radius, count) {
  return Array.from({ length: count }, (_, i) => {
    const turn = (2 * Math.PI * i) / count;
    return [x + radius * Math.sin(turn), y - radius * Math.cos(turn)];
  });
}

// Andrew's monotone chain.
function hull(spots) {
  const sorted = [...spots].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (list) => {
    const kept = [];
    for (const spot of list) {
      while (kept.length > 1 && turn(kept.at(-2), kept.at(-1), spot) <= 0) kept.pop();
      kept.push(spot);
    }
    return kept.slice(0, -1);
  };
  return sorted.length < 3 ? sorted : [...half(sorted), ...half(sorted.reverse())];
}

// A rounded outline that passes `gap` away from the outermost spots.
function ring(spots, gap) {
  return through(hull(hull(spots).flatMap((spot) => around(spot, gap, 24)))) + "Z";
}

// The largest of 1, 2, 5, 10, 20... (or a tenth, and so on) that is at most `value`.
function roundDown(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([5, 2].find((digit) => digit * power <= value) ?? 1);
}

// Five marks, so that colour is never the only sign of a cluster.
function mark(shape, centre, radius) {
  const [x, y] = centre;
  const box = radius * 0.9;
  const corners = [
    () => around(centre, radius, 20),
    () => [[x - box, y - box], [x + box, y - box], [x + box, y + box], [x - box, y + box]],
    () => around(centre, radius * 1.35, 3),
    () => around(centre, radius * 1.3, 4),
    () => around(centre, -radius * 1.35, 3),
  ];
  return through(corners[shape % corners.length]()) + "Z";
}
