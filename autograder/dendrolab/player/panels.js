// The two halves of a lane. Each draws what it is told and decides nothing about clustering.

const MOST_LINES = 300;
const NAMES_DEPTH = 40;

class PointsPanel {
  constructor(parent, scene, frame, toScale = true) {
    const n = scene.points.length;
    this.frame = frame;
    this.line = scene.dimensions === 1;
    this.radius = n <= 30 ? 7.5 : n <= 100 ? 5.5 : 4;
    const [xs, ys] = [0, 1].map((axis) => scene.points.map((point) => point[axis]));
    const [left, right, low, high] = [xs, ys].flatMap((v) => [Math.min(...v), Math.max(...v)]);
    const unit = Math.max((right - left) / (frame.w - 84), (high - low) / (frame.h - 84)) || 1;
    const middle = frame.y + frame.h * (this.line ? 0.62 : 0.5);
    this.spots = scene.points.map(([x, y]) => [
      frame.x + frame.w / 2 + (x - (left + right) / 2) / unit,
      middle - (y - (low + high) / 2) / unit,
    ]);

    svg(parent, "rect", { class: "frame", x: frame.x, y: frame.y, width: frame.w, height: frame.h, rx: 10 });
    if (this.line) svg(parent, "path", { class: "axis", d: `M${frame.x + 12} ${middle}h${frame.w - 24}` });
    const scale = toScale ? this.drawScale(parent, unit, scene.dimensions) : { at: [0, 0], half: [0, 0] };
    this.under = svg(parent, "g");
    this.marks = scene.names.map((name) => {
      const node = svg(parent, "path");
      svg(node, "title", {}, name);
      return node;
    });
    this.over = svg(parent, "g");
    this.labels = new PointLabels(parent, scene, this, scale);
  }

  // Returns the patch that the scale covers.
  drawScale(parent, unit, dimensions) {
    const [x, y] = [this.frame.x + 12, this.frame.y + this.frame.h - 12];
    const length = roundDown(70 * unit);
    svg(parent, "path", { class: "axis", d: `M${x} ${y - 5}v5h${length / unit}v-5` });
    const note = dimensions > 2 ? ` (the first 2 of ${dimensions} dimensions)` : "";
    svg(parent, "text", { class: "small", x: x + length / unit + 6, y: y + 1 }, short(length) + note);
    const half = (length / unit + 6 + measure(short(length) + note, 14)[0]) / 2;
    return { at: [x + half, y - 4], half: [half, 9] };
  }

  // Each cluster is {members, look}. Points outside `focus` fade; `outlined` shades every cluster.
  showClusters(clusters, focus, outlined) {
    this.under.replaceChildren();
    this.over.replaceChildren();
    for (const { members, look } of clusters) {
      if (outlined || members.length > 1) this.drawRing(members, "shade", look.colour, 4);
      for (const point of members) {
        const faded = focus && !focus.has(point);
        const node = this.marks[point];
        set(node, {
          d: mark(look.shape, this.spots[point], this.radius),
          class: `point${members.length > 1 ? "" : " alone"}${faded ? " faded" : ""}`,
        });
        node.style.setProperty("--own", look.colour);
      }
    }
  }

  drawRing(members, kind, colour, gap = 6.5) {
    const d = ring(members.map((point) => this.spots[point]), this.radius + gap);
    svg(this.under, "path", { class: kind, d }).style.setProperty("--own", colour);
  }

  // Draws what the distance between two clusters measures, and returns the middle of it.
  drawLink(link, halves) {
    const [A, B] = halves.map((members) => members.map((point) => this.spots[point]));
    const ends = Array.isArray(link) ? link.map((point) => this.spots[point]) : [mean(A), mean(B)];
    const pairs = link === "pairs" ? A.flatMap((a) => B.map((b) => [a, b])) : [ends];
    // A stride that shares a factor with B's size would keep returning to the same few points.
    const gcd = (a, b) => (b ? gcd(b, a % b) : a);
    let stride = Math.ceil(pairs.length / MOST_LINES);
    while (gcd(stride, B.length) > 1) stride++;
    const drawn = pairs.filter((_, i) => i % stride === 0);
    const d = drawn.map(([a, b]) => `M${a}Q${this.between(a, b, 2)} ${b}`).join("");
    svg(this.under, "path", { class: "link", d, "stroke-width": Math.max(0.35, 3 / drawn.length ** 0.4) });
    if (link === "centroids") {
      for (const [x, y] of ends) svg(this.over, "path", { class: "centroid", d: `M${x - 6} ${y - 6}l12 12m0 -12l-12 12` });
    }
    return this.between(...ends, 1);
  }

  // On a number line, links arch so that they hide neither the line nor one another.
  between(a, b, lift) {
    const [x, y] = mean([a, b]);
    return [x, this.line ? y - lift * (12 + Math.abs(a[0] - b[0]) / 5) : y];
  }

  // A clear place near `spot` for the box, with a thread back to `spot`.
  placeBox(spot, width) {
    const at = this.labels.roomFor(spot, [width / 2 + 3, 17]);
    svg(this.over, "path", { class: "thread", d: through([spot, at]) });
    return at;
  }
}

class TreePanel {
  constructor(parent, scene, lane, frame) {
    const n = scene.points.length;
    const room = (frame.w - 62) / n;
    this.left = frame.x + 56;
    this.right = frame.x + frame.w - 6;
    this.top = frame.y + 8;
    this.ceiling = lane.ceiling;
    this.x = (place) => this.left + room * (place + 0.5);
    this.labels = new LeafLabels(parent, scene, lane.order, this, room);
    // Long names make the panel taller, and never the tree shorter.
    this.bottom = frame.y + frame.h - Math.min(this.labels.depth, NAMES_DEPTH);
    this.foot = this.bottom + this.labels.depth;

    const tick = roundDown(lane.ceiling / 2.8);
    this.ticks = [];
    for (let i = 0; i * tick <= lane.ceiling; i++) {
      const y = this.y(i * tick);
      const text = i && (tick < 1e-3 || tick > 1e4) ? Number(short(i * tick)).toExponential() : short(i * tick);
      svg(parent, "path", { class: i ? "grid" : "axis", d: `M${this.left} ${y}H${this.right}` });
      this.ticks.push(svg(parent, "text", { class: "small tick", x: this.left - 6, y }, text));
    }
    const width = n <= 30 ? 3.2 : n <= 100 ? 1.8 : 1.1;
    const group = svg(parent, "g", { "stroke-width": width });
    this.arches = lane.merges.map(({ arch }) => {
      const d = through(arch.map(([x, height]) => [this.x(x), this.y(height)]));
      return svg(group, "path", { d, pathLength: 1 });
    });
    this.leaves = [];
    if (room >= 10) lane.order.forEach((point, place) => (this.leaves[point] = [svg(parent, "path"), [this.x(place), this.bottom]]));
    this.guide = svg(parent, "path", { class: "thread" });
  }

  y(height) {
    return this.bottom - ((this.bottom - this.top) * height) / this.ceiling;
  }

  heightAt(y) {
    return clamp((this.bottom - y) / (this.bottom - this.top), 0, 1) * this.ceiling;
  }

  // Hides the axis numbers that the cut's handle, at `y`, would partly cover. With null, none.
  clearAxisAt(y) {
    for (const tick of this.ticks) tick.classList.toggle("away", y !== null && Math.abs(tick.getAttribute("y") - y) < 23);
  }

  // Each cluster is {members, rows, look}. Other merges are hidden, or grey if `whole`.
  showClusters(clusters, whole, newest) {
    const looks = new Map(clusters.flatMap(({ rows, look }) => rows.map((row) => [row, look])));
    this.arches.forEach((node, row) => {
      const kind = looks.has(row) ? (row === newest ? "made new" : "made") : whole ? "above" : "unmade";
      set(node, { class: `arch ${kind}` }).style.setProperty("--own", looks.get(row)?.colour ?? "");
    });
    for (const { members, look } of this.leaves.length ? clusters : []) {
      for (const [node, spot] of members.map((point) => this.leaves[point])) {
        set(node, { class: members.length > 1 ? "point" : "point alone", d: mark(look.shape, spot, 4.5) });
        node.style.setProperty("--own", look.colour);
      }
    }
    set(this.guide, { d: "" });
  }

  // The place for the box above a merge, with a thread across from the axis.
  placeBox({ arch }, width) {
    const [x, y] = [this.x((arch[1][0] + arch[2][0]) / 2), this.y(arch[1][1])];
    set(this.guide, { d: `M${this.left} ${y}H${x}` });
    return [clamp(x, this.left + width / 2, this.right - width / 2), y];
  }
}
