// One linkage: its points, its tree and its sentence, at any step.
// Step 0 is the start, each merge takes three steps, and the last is the cut or a wrong merge.

const WIDE = 900;
const MOST_DESCRIBED = 40;
const CUT_ADVICE = "Drag the line, or press ↑ and ↓.";

// Where the two panels go in a lane that is `width` pixels wide: side by side, or one above the other.
function panelFrames(width) {
  if (width === WIDE) return { points: { x: 1, y: 1, w: 428, h: 378 }, tree: { x: 436, y: 8, w: 462, h: 371 } };
  return { points: { x: 1, y: 1, w: width - 2, h: 226 }, tree: { x: 1, y: 234, w: width - 2, h: 205 } };
}

class Lane extends View {
  constructor(parent, scene, lane) {
    const ending = lane.wrong?.says ?? `${lane.closing}A cut at 10.25 leaves 5 clusters, of sizes 10, 10, 10, 10 and 10. ${CUT_ADVICE}`;
    super(parent, lane.title, [lane.opening, ending, ...lane.merges.flatMap(({ says }) => says)]);
    this.scene = scene;
    this.lane = lane;
    this.cut = lane.cut;
    this.last = 3 * lane.merges.length + 1;
    this.stride = 3;
  }

  get stage() {
    if (this.cutting) return "Cut";
    return this.step ? `Merge ${Math.ceil(this.step / 3)} of ${this.scene.points.length - 1}` : "Start";
  }

  draw(pixels) {
    const width = pixels >= LEAST_SCALE * WIDE && this.scene.lanes.length === 1 ? WIDE : Math.min(pixels, 480);
    if (width === this.width) return;
    const frames = panelFrames((this.width = width));
    this.picture.replaceChildren();
    [this.pointsImage, this.treeImage] = [0, 1].map(() => svg(this.picture, "g", { role: "img" }));
    this.points = new PointsPanel(this.pointsImage, this.scene, frames.points);
    this.tree = new TreePanel(this.treeImage, this.scene, this.lane, frames.tree);
    this.setSize(width, Math.max(this.tree.foot, frames.tree.y + frames.tree.h) + 1);
    this.box = svg(this.picture, "g", { "aria-hidden": true });
    svg(this.box, "rect", { y: -14, height: 28, rx: 6 });
    svg(this.box, "text", { class: "name" });
    this.addCut();
  }

  // The points and the rows of Z under one cluster id.
  cluster(id) {
    const n = this.scene.points.length;
    const [members, rows, waiting] = [[], [], [id]];
    while (waiting.length) {
      const next = waiting.pop();
      if (next < n) members.push(next);
      else {
        rows.push(next - n);
        waiting.push(...this.lane.merges[next - n].pair);
      }
    }
    const shape = id < n ? 0 : this.lane.merges[id - n].look;
    const colour = id < n ? "gray" : this.scene.colours[shape % this.scene.colours.length];
    return { members, rows, look: { shape, colour } };
  }

  clustersAfter(count) {
    const used = new Set(this.lane.merges.slice(0, count).flatMap((merge) => merge.pair));
    const ids = [...Array(this.scene.points.length + count).keys()];
    return ids.filter((id) => !used.has(id)).map((id) => this.cluster(id));
  }

  show(step) {
    const moved = step - this.step;
    this.step = step;
    this.cutting = step === this.last && !this.lane.wrong;
    this.handle.style.display = this.cutting ? "" : "none";
    this.box.setAttribute("class", "box away");
    this.tree.clearAxisAt(null);
    this.says.classList.toggle("wrong", step === this.last && !this.cutting);
    if (this.cutting) this.showCut();
    else if (step === this.last) this.showWrong();
    else if (step > 0) this.showMerge(Math.floor((step - 1) / 3), (step - 1) % 3, moved);
    else {
      this.showClusters(0);
      this.says.textContent = this.lane.opening;
    }
  }

  showClusters(count, { focus = null, newest = null, named = [] } = {}) {
    const clusters = this.clustersAfter(count);
    this.points.showClusters(clusters, focus && new Set(focus), this.cutting);
    this.tree.showClusters(clusters, this.cutting, newest);
    for (const panel of [this.points, this.tree]) panel.labels.show([...new Set(named)]);
    this.describe(clusters, count);
    return clusters;
  }

  // The text alternatives of the two panels.
  describe(clusters, count) {
    const { names } = this.scene;
    const { merges, order } = this.lane;
    const few = names.length <= MOST_DESCRIBED;
    const sets = clusters.map(({ members }) => `{${members.toSorted((a, b) => a - b).map((point) => names[point]).join(", ")}}`);
    const groups = `${names.length} points in ${counted(clusters.length, "cluster")}`;
    set(this.pointsImage, { "aria-label": few ? `${groups}: ${listed(sets)}.` : `${groups}.` });
    const drawn = merges.slice(0, this.cutting ? merges.length : count).map(({ label }) => label);
    const heights = drawn.length ? ` ${few ? "Heights" : "The last heights"}: ${listed(few ? drawn : drawn.slice(-5))}.` : "";
    const leaves = few ? ` Leaves from the left: ${listed(order.map((point) => names[point]))}.` : "";
    set(this.treeImage, { "aria-label": `A dendrogram with ${counted(drawn.length, "merge")}.${heights}${leaves}` });
  }

  showMerge(row, phase, moved) {
    const merge = this.lane.merges[row];
    const halves = merge.pair.map((id) => this.cluster(id).members);
    const width = 18 + 9.5 * merge.label.length;
    if (phase < 2) this.showClusters(row, { focus: halves.flat(), named: merge.named });
    else this.showClusters(row + 1, { newest: moved === 1 ? row : null, named: merge.named });
    let middle;
    if (phase < 2) {
      for (const members of halves) this.points.drawRing(members, "ring", "");
      middle = this.points.drawLink(merge.link, halves);
    }
    const [x, y] = phase ? this.tree.placeBox(merge, width) : this.points.placeBox(middle, width);
    // The box glides only between neighbouring steps of one merge.
    const glides = (moved === 1 && phase > 0) || (moved === -1 && phase < 2);
    this.box.setAttribute("class", glides ? "box glides" : "box");
    this.box.style.transform = `translate(${x}px, ${phase === 2 ? y - 18 : y}px)`;
    set(this.box.firstChild, { x: -width / 2, width });
    this.box.lastChild.textContent = merge.label;
    this.says.textContent = merge.says[phase];
  }

  showWrong() {
    const { yours, right, says } = this.lane.wrong;
    const [wrong, closest] = [yours, right].map((ids) => ids.map((id) => this.cluster(id).members));
    // The judges' sentences name up to eight members of a cluster.
    const named = [...wrong, ...closest].flatMap((members) => members.sort((a, b) => a - b).slice(0, 8));
    this.showClusters(this.lane.merges.length, { focus: [...wrong, ...closest].flat(), named });
    for (const members of closest) this.points.drawRing(members, "ring closest", "", 11);
    for (const members of wrong) this.points.drawRing(members, "ring mistaken", "");
    this.says.textContent = says;
  }

  addCut() {
    const { left, right, top, bottom } = this.tree;
    this.handle = svg(this.picture, "g", {
      class: "cut", tabindex: 0, role: "slider", "aria-label": `Height of the cut: ${this.lane.title}`,
      "aria-orientation": "vertical", "aria-valuemin": 0, "aria-valuemax": this.lane.ceiling,
    });
    svg(this.handle, "rect", { class: "reach", x: left, y: top, width: right - left, height: bottom - top });
    this.blade = svg(this.handle, "g", { class: "blade" });
    svg(this.blade, "path", { class: "grip", d: `M${left} 0H${right}` });
    svg(this.blade, "path", { d: `M${left} 0H${right}` });
    this.tag = svg(this.blade, "rect", { x: left - 55, y: -13, height: 26, rx: 13 });
    svg(this.blade, "text");
    const follow = (event) => {
      if (!this.handle.hasPointerCapture(event.pointerId)) return;
      const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM().inverse());
      this.moveCut(this.tree.heightAt(spot.y));
    };
    this.handle.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.handle.setPointerCapture(event.pointerId);
      follow(event);
    });
    this.handle.addEventListener("pointermove", follow);
    // A finger on the line drags it, where anywhere else it scrolls the page.
    this.blade.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }

  moveCut(height) {
    this.cut = height;
    this.showCut();
  }

  // The index of the highest level that a cut at `height` includes.
  levelAt(height) {
    return this.lane.levels.findLastIndex((level) => level.height <= height + this.lane.rounding);
  }

  // Moves the cut past the next level, up (1) or down (-1), to the middle of the gap there.
  nudgeCut(direction) {
    const { levels, ceiling } = this.lane;
    const next = clamp(this.levelAt(this.cut) + direction, 0, levels.length - 1);
    const [low, high] = [levels[next].height, levels[next + 1]?.height ?? ceiling];
    const middle = (low + high) / 2;
    this.moveCut(this.levelAt(middle) === next ? middle : low);
  }

  // The cut, with as many digits as it takes for the number shown to leave the same clusters.
  shownCut() {
    const roundings = Array.from({ length: 15 }, (_, i) => Number(this.cut.toPrecision(3 + i)));
    return [Number(short(this.cut)), ...roundings].find((height) => this.levelAt(height) === this.levelAt(this.cut));
  }

  showCut() {
    const clusters = this.showClusters(this.lane.levels[this.levelAt(this.cut)].merges);
    const sizes = clusters.map(({ members }) => members.length).sort((a, b) => b - a);
    const detail = sizes.length > 1 && sizes.length <= 8 ? `, of sizes ${listed(sizes)}` : "";
    const height = this.shownCut();
    const result = `A cut at ${height} leaves ${counted(sizes.length, "cluster")}${detail}.`;
    this.says.textContent = `${this.lane.closing}${result} ${CUT_ADVICE}`;
    set(this.handle, { "aria-valuenow": this.cut, "aria-valuetext": result });
    set(this.blade, { transform: `translate(0 ${this.tree.y(this.cut)})` });
    this.tree.clearAxisAt(this.tree.y(this.cut));
    const label = height.toExponential().length < String(height).length - 1 ? height.toExponential() : String(height);
    const width = Math.max(62, measure(label, 14)[0] + 14);
    set(this.tag, { width });
    set(this.blade.lastChild, { x: this.tree.left - 55 + width / 2 }).textContent = label;
  }
}
