// What every kind of lane has: a title, a picture and a sentence.
// A subclass adds `draw(pixels)`, `show(step)`, the `last` step, a `stride` for Shift, and a `stage`.

const LEAST_SCALE = 0.82; // Much below this, the smallest text would be under 11 pixels.
const MOST_RESERVED = 220; // letters: a longer sentence pushes the buttons down

class View {
  constructor(parent, title, sentences) {
    this.section = parent.appendChild(document.createElement("section"));
    this.section.innerHTML = `<h3></h3><div class="figure"></div>
      <div class="sentence"><p class="says" aria-live="polite"></p></div>`;
    this.section.querySelector("h3").textContent = title;
    this.says = this.section.querySelector(".says");
    const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
    set(this.says.parentNode, { "data-longest": longest.slice(0, MOST_RESERVED) });
    this.picture = svg(this.section.querySelector(".figure"), "svg", { role: "group", "aria-label": title });
  }

  setSize(width, height) {
    set(this.picture, { viewBox: `0 0 ${width} ${height}` });
    // A short window may shrink a picture a little, unless it is narrow and so is crowded already.
    this.picture.style.setProperty("--least-height", `${(width < 440 ? 1 : LEAST_SCALE) * height}px`);
  }
}
