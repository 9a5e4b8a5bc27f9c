// The player is a custom element, so it starts whenever a notebook attaches its output.
// Its shadow root keeps it apart from the page's styles and from other players, and hides
// the still picture that stands in for it where scripts do not run.

const STEP_MILLISECONDS = 1400;
const NARROWEST = 260;
const ICONS = {
  start: "M5 4h3v16H5zM20 4v16L9 12z",
  back: "M16 3l2 2-7 7 7 7-2 2-9-9z",
  play: "M7 3v18l14-9z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  forward: "M8 3L6 5l7 7-7 7 2 2 9-9z",
  end: "M16 4h3v16h-3zM4 4v16l11-8z",
};

class Player extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    const scene = JSON.parse(this.dataset.scene);
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = `<style>${STYLE}</style>
      <div class="player" tabindex="0" role="group" aria-label="Clustering, step by step">
        <div class="lanes"></div>
        <div class="controls">
          <span class="buttons"></span>
          <input type="range" min="0" aria-label="Step">
          <span class="count"></span>
          <select aria-label="Speed" title="Speed">
            ${[0.5, 1, 2, 5, 20].map((x) => `<option value="${x}" ${x === 1 ? "selected" : ""}>${x}×</option>`).join("")}
          </select>
        </div>
      </div>`;
    [this.frame, this.slider, this.count, this.speed] = [".player", "input", ".count", "select"].map((s) => root.querySelector(s));
    const holder = root.querySelector(".lanes");
    this.lanes = scene.frames ? [new RecordingView(holder, scene)] : scene.lanes.map((lane) => new Lane(holder, scene, lane));
    this.slider.max = this.last = this.lanes[0].last;

    this.addButton("start", "Jump to the start (Home)", () => this.go(0));
    this.addButton("back", "Step back (←)", () => this.go(this.step - 1));
    this.playButton = this.addButton("play", "", () => this.toggle());
    this.addButton("forward", "Step forward (→)", () => this.go(this.step + 1));
    this.addButton("end", "Jump to the end (End)", () => this.go(this.last));
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
    this.speed.addEventListener("change", () => this.setPlaying(this.playing));
    // The speed menu has ↑ and ↓ only for someone who came to it with Tab.
    this.speed.addEventListener("keyup", (event) => (this.choosingSpeed ||= event.key === "Tab"));
    for (const type of ["blur", "pointerdown"]) this.speed.addEventListener(type, () => (this.choosingSpeed = false));
    this.frame.addEventListener("keydown", (event) => this.onKey(event));
    this.step = scene.opens_at_end ? this.last : 0;
    this.setPlaying(false);
    this.redraw();
    // Redrawing changes the height, which an observer must not do in its own call.
    new ResizeObserver(() => requestAnimationFrame(() => this.redraw())).observe(holder);
  }

  // Lays the pictures out for the room that they have, so that text never shrinks with them.
  redraw() {
    const pixels = this.lanes[0].section.clientWidth || this.pixels || WIDE;
    if (pixels === this.pixels) return;
    this.pixels = pixels;
    const focused = this.shadowRoot.activeElement;
    for (const lane of this.lanes) lane.draw(Math.max(pixels, NARROWEST));
    this.show(this.step);
    if (focused && !focused.isConnected) this.frame.focus({ preventScroll: true });
  }

  // The share of the player that is in the window, or of the window that it fills if that is more.
  get shareInSight() {
    const { top, bottom, height } = this.getBoundingClientRect();
    return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0)) / Math.min(height, innerHeight);
  }

  disconnectedCallback() {
    this.setPlaying(false);
  }

  addButton(icon, title, action) {
    const button = this.frame.querySelector(".buttons").appendChild(document.createElement("button"));
    set(button, { type: "button", class: icon, title, "aria-label": title });
    svg(svg(button, "svg", { viewBox: "0 0 24 24", "aria-hidden": true }), "path", { d: ICONS[icon] });
    button.addEventListener("click", action);
    return button;
  }

  go(step) {
    this.setPlaying(false);
    this.show(step);
  }

  show(step) {
    this.slider.value = this.step = clamp(step, 0, this.last);
    for (const lane of this.lanes) lane.show(this.step);
    this.count.textContent = this.lanes[0].stage;
    this.slider.setAttribute("aria-valuetext", this.count.textContent);
  }

  toggle() {
    if (!this.playing) this.show(this.step === this.last ? 0 : this.step + 1);
    this.setPlaying(!this.playing && this.step < this.last);
  }

  setPlaying(playing) {
    this.playing = playing;
    clearInterval(this.timer);
    const pause = STEP_MILLISECONDS / (playing ? this.speed.value : 1);
    this.frame.style.setProperty("--beat", `${pause * 0.45}ms`);
    const title = playing ? "Pause (Space)" : "Play (Space)";
    set(this.playButton, { title, "aria-label": title });
    set(this.playButton.querySelector("path"), { d: ICONS[playing ? "pause" : "play"] });
    if (!playing) return;
    this.timer = setInterval(() => {
      this.show(this.step + 1);
      if (this.step === this.last) this.setPlaying(false);
    }, pause);
  }

  // Moves the cut that has the focus, or else all of them.
  nudgeCuts(direction) {
    const cutting = this.lanes.filter((lane) => lane.cutting);
    const focused = cutting.filter((lane) => lane.handle === this.shadowRoot.activeElement);
    for (const lane of focused.length ? focused : cutting) lane.nudgeCut(direction);
  }

  onKey(event) {
    // The notebook keeps its chords, such as Ctrl+S and Shift+Enter, but gets no plain keys.
    const chord = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    this.toggleAttribute("data-lm-suppress-shortcuts", !chord);
    if (chord) return;
    const vertical = ["ArrowUp", "ArrowDown"].includes(event.key);
    if (vertical && this.choosingSpeed) return event.stopPropagation();
    const stride = event.shiftKey ? this.lanes[0].stride : 1;
    const action = {
      ArrowLeft: () => this.go(this.step - stride),
      ArrowRight: () => this.go(this.step + stride),
      // A presenter's remote sends these two.
      PageUp: () => this.go(this.step - 1),
      PageDown: () => this.go(this.step + 1),
      ArrowUp: () => this.nudgeCuts(1),
      ArrowDown: () => this.nudgeCuts(-1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
      " ": () => this.toggle(),
      Escape: () => (this.closest(".jp-Cell") ?? document.body).focus({ preventScroll: true }),
    }[event.key];
    if (!action) return;
    event.stopPropagation();
    // The control that has the focus must not act on the key too, and a cut may be about to go.
    if (!(vertical && event.target.matches(".cut"))) this.frame.focus({ preventScroll: true });
    if (vertical && !this.lanes[0].cutting) return; // With no cut to move, they scroll the page.
    event.preventDefault();
    if (event.key !== "Escape" && !this.shareInSight) this.scrollIntoView({ block: "nearest" });
    action();
  }
}

customElements.define(TAG, Player);
