// The names of points and leaves, which never overlap. Those in the sentence get the first pick.
// A patch is a rectangle: {at, half} are its centre and how far it reaches across and down.

const MOST_NAMES = 40;
const NEAR = [8, 20, 32];
const FAR = [...NEAR, 46, 62, 80, 100, 125, 150, 180, 220];

// A text's width and height in bold. A canvas can tell even while the player is hidden.
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "700 100px system-ui, sans-serif";
function measure(text, size) {
  const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText(text);
  return [width, fontBoundingBoxAscent + fontBoundingBoxDescent].map((length) => (length * size) / 100);
}

// The space between two patches, which is negative if they overlap.
function gap(a, b) {
  const [x, y] = [0, 1].map((axis) => Math.abs(a.at[axis] - b.at[axis]) - a.half[axis] - b.half[axis]);
  return x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y);
}

const clearOf = (patch, others) => others.every((other) => gap(patch, other) >= 0);

class PointLabels {
  constructor(parent, scene, { spots, radius, frame, line }, scale) {
    Object.assign(this, { names: scene.names, spots, radius, frame, line, scale });
    this.group = svg(parent, "g");
    this.marks = spots.map((at) => ({ at, half: [radius + 1, radius + 1] }));
    // Labels that fit near their points are placed once, so that they stay still between steps.
    this.settled = [];
    for (const { points, text } of spots.length <= MOST_NAMES ? scene.captions : []) {
      const label = this.place(points[0], text, [...this.marks, ...this.settled], NEAR);
      // A list of names that is cut short cannot stand for any one of them.
      if (label) this.settled.push({ ...label, points: points.length > 1 && label.text !== text ? [] : points });
    }
  }

  // The patch that is nearest to `spot` and clear of `others`, if any is within `reaches`.
  nearest(spot, half, others, reaches, below = false) {
    const { x, y, w, h } = this.frame;
    const ways = below ? [[0, 1], [-0.25, 1], [0.25, 1], [-0.7, 0.7], [0.7, 0.7]] : around([0, 0], 1, 16);
    const obstacles = [this.scale, ...others];
    const room = (patch) => Math.min(below ? 0 : 30, ...obstacles.filter(({ at }) => at !== spot).map((other) => gap(patch, other)));
    for (const reach of reaches) {
      const patches = ways.map((way) => {
        const [a, b] = [0, 1].map((i) => spot[i] + way[i] * (this.radius + reach) + clamp(2 * way[i], -1, 1) * half[i]);
        return { at: [clamp(a, x + half[0], x + w - half[0]), clamp(b, y + half[1], y + h - half[1])], half };
      });
      const clear = patches.filter((patch) => clearOf(patch, obstacles));
      if (clear.length) return clear.reduce((best, patch) => (room(patch) > room(best) ? patch : best));
    }
    return null;
  }

  place(point, name, others, reaches) {
    const text = clipped(name, 14);
    const [width, height] = measure(text, 16);
    const patch = this.nearest(this.spots[point], [width / 2 + 2, height / 2], others, reaches, this.line);
    if (!patch) return null;
    // It needs a line to its point if it is far off, or as near to a point somewhere else.
    const own = gap(patch, this.marks[point]);
    const rivals = this.marks.filter(({ at }) => String(at) !== String(this.spots[point]));
    return { ...patch, text, point, led: own > 14 || rivals.some((mark) => gap(patch, mark) < own + 1) };
  }

  show(named) {
    const first = this.settled.filter(({ points }) => points.some((point) => named.includes(point)));
    for (const point of named.filter((point) => !first.some(({ points }) => points.includes(point)))) {
      const avoiding = (others, reaches) => this.place(point, this.names[point], [...first, ...others], reaches);
      const label = avoiding([...this.marks, ...this.settled], NEAR) ?? avoiding(this.marks, FAR) ?? avoiding([], FAR);
      if (label) first.push(label);
    }
    this.shown = [...first, ...this.settled.filter((label) => clearOf(label, first))];
    this.group.replaceChildren();
    for (const { at, half, point } of this.shown.filter(({ led }) => led)) {
      const spot = this.spots[point];
      const edge = [0, 1].map((i) => clamp(spot[i], at[i] - half[i], at[i] + half[i]));
      svg(this.group, "path", { class: "leader", d: through([spot, edge]) });
    }
    for (const label of this.shown) {
      const [x, y] = label.at;
      svg(this.group, "text", { class: first.includes(label) ? "name named" : "name", x, y }, label.text);
    }
  }

  // The centre for a box near `spot` that covers no label and, if it can, no point.
  roomFor(spot, half) {
    const avoiding = (others) => this.nearest(spot, half, [...this.shown, ...others], FAR.slice(1));
    return (avoiding(this.marks) ?? avoiding([]))?.at ?? spot;
  }
}

class LeafLabels {
  constructor(parent, scene, order, tree, room) {
    this.tree = tree;
    this.leaves = order.map((point, place) => ({ point, x: tree.x(place), text: clipped(scene.names[point], 10) }));
    const [width, height] = [0, 1].map((i) => Math.max(...this.leaves.map(({ text }) => measure(text, 1)[i])));
    this.upright = 16 * width + 3 < room;
    this.size = this.upright ? 16 : clamp(room / height, 11, 16);
    // From one label to the next, and from the foot of the tree to the end of the longest.
    this.pitch = this.upright ? room : this.size * height;
    this.depth = 16 + this.size * (this.upright ? height : width);
    this.group = svg(parent, "g");
  }

  // Moves labels just far enough apart: half way between pushing them right and pushing them left.
  spread(leaves) {
    const { pitch, tree } = this;
    const starts = leaves.map(({ x }, i) => x - i * pitch);
    return leaves.map((leaf, i) => {
      const start = (Math.max(...starts.slice(0, i + 1)) + Math.min(...starts.slice(i))) / 2;
      return { ...leaf, at: clamp(start, tree.left, tree.right - (leaves.length - 1) * pitch) + i * pitch };
    });
  }

  show(named) {
    const { left, right, bottom } = this.tree;
    const first = named.slice(0, Math.ceil((right - left) / this.pitch));
    const shown = this.spread(this.leaves.filter(({ point }) => first.includes(point)));
    for (const leaf of this.leaves.length <= MOST_NAMES ? this.leaves : []) {
      const clear = shown.every(({ point, at }) => point !== leaf.point && Math.abs(at - leaf.x) > this.pitch - 0.01);
      if (clear) shown.push({ ...leaf, at: leaf.x });
    }
    this.group.replaceChildren();
    for (const { point, x, at, text } of shown) {
      if (shown.length < this.leaves.length) svg(this.group, "path", { class: "leader", d: `M${x} ${bottom}v4L${at} ${bottom + 14}` });
      const kind = `name${this.upright ? "" : " turned"}${first.includes(point) ? " named" : ""}`;
      const transform = this.upright ? `translate(${at} ${bottom + 8 + this.depth / 2})` : `translate(${at} ${bottom + 16}) rotate(-90)`;
      svg(this.group, "text", { class: kind, transform }, text).style.fontSize = `${this.size}px`;
    }
  }
}
