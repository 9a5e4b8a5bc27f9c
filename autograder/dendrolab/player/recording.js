// A recorded run: points with arrows, a table and a sentence, for each frame.

class RecordingView extends View {
  constructor(parent, recording) {
    super(parent, recording.title, recording.frames.map(({ says }) => says));
    const names = recording.points.map((_, point) => String(point));
    this.recording = { ...recording, names, captions: names.map((text, point) => ({ points: [point], text })) };
    this.last = recording.frames.length - 1;
    this.stride = 1;
    this.table = this.picture.parentNode.appendChild(document.createElement("table"));
    set(this.picture, { role: "img" });
  }

  get stage() {
    return this.recording.frames[this.step].stage;
  }

  draw(pixels) {
    const [width, height] = [Math.min(pixels, 440), 220];
    this.picture.replaceChildren();
    this.setSize(width, height);
    const frame = { x: 1, y: 1, w: width - 2, h: height - 2 };
    this.points = new PointsPanel(this.picture, this.recording, frame, this.recording.dimensions > 1);
  }

  show(step) {
    const { frames, colours } = this.recording;
    const { says, clusters, rings, arrows, table } = frames[(this.step = step)];
    const look = ([first, ...others]) => (others.length ? { shape: first, colour: colours[first % colours.length] } : { shape: 0, colour: "gray" });
    this.points.marks.forEach((node, point) => set(node, { class: "point alone absent", d: mark(0, this.points.spots[point], this.points.radius) }));
    this.points.showClusters(clusters.map((members) => ({ members, look: look(members) })));
    for (const members of rings) this.points.drawRing(members, "ring", "");
    this.points.labels.show(rings.flat());
    for (const arrow of arrows) this.drawArrow(arrow);
    this.showTable(table, frames[step - 1]?.table ?? table);
    const words = arrows.map(({ start, end, label, kind }) => `${kind === "proposed" ? "a dashed arrow" : "an arrow"} from {${start.join(", ")}} to {${end.join(", ")}}${label && `, marked ${label}`}`);
    set(this.picture, { "aria-label": `${counted(clusters.flat().length, "point")}, with ${words.join("; ") || "no arrows"}.` });
    this.says.textContent = says;
  }

  // Arrows arch over a row of points. In the plane a proposed one bends, since it may lead back.
  drawArrow({ start, end, label, kind }) {
    const [a, b] = [start, end].map((members) => mean(members.map((point) => this.points.spots[point])));
    const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
    const bend = this.points.line ? (220 * length) / (this.points.frame.w - 84) - 14 : kind === "proposed" ? 26 : 0;
    const beside = (reach) => mean([a, b]).map((at, i) => at + (reach * [b[1] - a[1], a[0] - b[0]][i]) / length);
    const control = beside(bend);
    const towards = (from, reach) => from.map((at, i) => at + (reach * (control[i] - at)) / Math.hypot(control[0] - from[0], control[1] - from[1]));
    const [tail, tip, neck] = [towards(a, 10), towards(b, 11), towards(b, 20)];
    const barb = (side) => [neck[0] + side * (tip[1] - neck[1]), neck[1] - side * (tip[0] - neck[0])];
    const group = svg(this.points.over, "g", { class: `arrow ${kind}` });
    svg(group, "path", { class: "shaft", d: `M${tail}Q${control} ${tip}` });
    svg(group, "path", { d: through([barb(0.55), tip, barb(-0.55)]) });
    const [x, y] = beside(bend / 2 + 12);
    svg(this.points.over, "text", { class: kind === "plain" ? "name small" : "name small named", x, y }, label);
  }

  // Cells that differ from the frame `before` stand out.
  showTable(rows, before) {
    this.table.replaceChildren();
    rows.forEach((cells, row) => {
      const line = this.table.insertRow();
      cells.forEach((text, column) => {
        const cell = line.appendChild(document.createElement(row && column ? "td" : "th"));
        cell.textContent = text;
        cell.classList.toggle("changed", text !== "" && text !== before[row][column]);
      });
    });
  }
}
