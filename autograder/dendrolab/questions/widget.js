// A custom element, so that it starts whenever a notebook attaches its output. Its shadow root
// keeps it apart from the page's styles, and hides the problem that shows where scripts do not run.

const RETURNS_AFTER = 2; // problems of other kinds, before a kind that went wrong comes back
const STORAGE_KEY = "dendrolab-practice-missed";

// Reads 3.5, 3,5, −2 and 7/2. Anything else is NaN.
function parseNumber(text) {
  const pieces = text.normalize("NFKC").replace(/[−–]\s*/g, "-").replaceAll(",", ".").split("/");
  if (pieces.length > 2 || !pieces.every((piece) => /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(piece))) return NaN;
  return Number(pieces[0]) / Number(pieces[1] ?? 1);
}

// The state is "right", "wrong", or "blank" for a response that cannot be marked.
function mark(part, response) {
  if (!response.trim()) return { state: "blank", says: part.options ? "Choose one." : "Type a number." };
  const value = part.options ? response : parseNumber(response);
  if (!part.options && !Number.isFinite(value)) return { state: "blank", says: "Type a number, such as 7, 3.5 or 7/2." };
  const matches = (known) => (part.options ? known === value : Math.abs(known - value) <= TOLERANCE + 1e-9);
  if (matches(part.answer)) return { state: "right", says: "✓ Right." };
  const [, why = "Check your working, or look at the solution."] = part.mistakes.find(([known]) => matches(known)) ?? [];
  return { state: "wrong", says: `✗ Not right. ${why}` };
}

// The names of the kinds whose last problem went wrong. Some browsers refuse storage to a page.
function loadMissed() {
  try {
    return new Set(JSON.parse(localStorage.getItem(STORAGE_KEY)));
  } catch {
    return new Set();
  }
}

function saveMissed(name, isMissed) {
  const missed = loadMissed();
  missed[isMissed ? "add" : "delete"](name);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...missed]));
  } catch {
    // Then they come back only until the page is closed.
  }
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

class Practice extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    // Each kind starts at a random version, so that a page opened again shows other numbers.
    this.kinds = JSON.parse(this.dataset.kinds).map((kind) => ({ ...kind, next: Math.floor(Math.random() * kind.problems.length) }));
    this.missed = loadMissed();
    this.tried = this.solved = 0;
    this.attachShadow({ mode: "open" }).innerHTML = `<style>${STYLE}</style>
      <section class="practice" aria-label="Practice problems">
        <select aria-label="What to practise"></select>
        <h2 tabindex="-1"></h2>
        <div class="given"></div>
        <form>
          <div class="parts"></div>
          <p class="status" role="status"></p>
          <div class="buttons">
            <button class="check" type="button">Check</button>
            <button class="reveal" type="button">Solution</button>
            <button class="next" type="button">Next</button>
          </div>
        </form>
        <div class="solution" hidden><h3 tabindex="-1">Worked solution</h3><div class="steps"></div></div>
        <p class="progress"></p>
      </section>`;
    // The form is never submitted: JupyterLab cancels Enter, and a sandboxed frame forbids it.
    this.$("form").onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (event.target.closest("button") ?? this.$(".check")).click();
    };
    this.$(".check").onclick = () => this.check();
    this.$(".reveal").onclick = () => this.reveal();
    this.$(".next").onclick = () => {
      this.advance();
      this.$("h2").focus();
    };
    this.fillMenu();
    this.start(this.kinds);
  }

  $(selector) {
    return this.shadowRoot.querySelector(selector);
  }

  fillMenu() {
    const menu = this.$("select");
    const selections = [];
    const option = (text, kinds) => new Option(text, selections.push(kinds) - 1);
    const lessons = [...new Set(this.kinds.map((kind) => kind.lesson))];
    menu.append(option(`All ${this.kinds.length} kinds, in turn`, this.kinds));
    for (const lesson of lessons) {
      const kinds = this.kinds.filter((kind) => kind.lesson === lesson);
      const label = lesson.replaceAll("_", " ");
      const whole = lessons.length > 1 && kinds.length > 1 ? [option(`All of ${label}`, kinds)] : [];
      menu.append(element("optgroup", { label }, ...whole, ...kinds.map((kind) => option(kind.title, [kind]))));
    }
    menu.hidden = this.kinds.length === 1;
    menu.onchange = () => this.start(selections[menu.value]);
  }

  start(kinds) {
    this.queue = [...kinds].sort((a, b) => this.missed.has(b.name) - this.missed.has(a.name));
    this.show();
  }

  advance() {
    const kind = this.queue.shift();
    this.queue.splice(this.firstTry === false ? RETURNS_AFTER : this.queue.length, 0, kind);
    this.show();
  }

  show() {
    const [kind] = this.queue;
    this.problem = kind.problems[kind.next++ % kind.problems.length];
    this.firstTry = null;
    // A phone's number pad may have no minus key.
    const signed = kind.problems.some(({ parts }) => parts.some(({ answer }) => answer < 0));
    this.$("h2").textContent = kind.title;
    this.$(".given").innerHTML = this.problem.given;
    this.$(".steps").innerHTML = this.problem.solution;
    this.$(".parts").replaceChildren(...this.problem.parts.map((part, i) => this.field(part, `part${i}`, signed)));
    this.$(".status").textContent = "";
    this.$(".solution").hidden = true;
    this.setFinished(false);
    this.showProgress();
  }

  field(part, name, signed) {
    const verdict = element("p", { className: "verdict", id: `${name}-verdict` });
    verdict.setAttribute("aria-live", "polite");
    const input = (properties) => {
      const node = element("input", { name, ...properties, oninput: () => (verdict.textContent = "") });
      node.setAttribute("aria-describedby", verdict.id);
      return node;
    };
    const control = part.options
      ? element("fieldset", {}, element("legend", {}, part.label), ...part.options.map((value) => element("label", {}, input({ type: "radio", value }), value)))
      : element("label", { className: "typed" }, part.label, input({ type: "text", inputMode: signed ? "text" : "decimal", autocomplete: "off" }));
    return element("div", { className: "part" }, control, verdict);
  }

  marks() {
    const form = new FormData(this.$("form"));
    return this.problem.parts.map((part, i) => mark(part, form.get(`part${i}`) ?? ""));
  }

  say(i, state, text) {
    Object.assign(this.$(`#part${i}-verdict`), { className: `verdict ${state}`, textContent: text });
  }

  check() {
    const marks = this.marks();
    marks.forEach(({ state, says }, i) => this.say(i, state, says));
    const right = marks.filter(({ state }) => state === "right").length;
    const allRight = right === marks.length;
    this.$(".status").textContent = allRight ? "Every part is right." : `${right} of ${marks.length} right so far.`;
    if (allRight || marks.some(({ state }) => state === "wrong")) this.record(allRight);
    this.setFinished(allRight);
    const unfinished = marks.findIndex(({ state }) => state !== "right");
    (allRight ? this.$(".next") : this.$(`[name=part${unfinished}]:checked`) ?? this.$(`[name=part${unfinished}]`)).focus();
  }

  reveal() {
    const marks = this.marks();
    this.record(marks.every(({ state }) => state === "right"));
    marks.forEach(({ state, says }, i) => {
      const answer = `Answer: ${this.problem.parts[i].key}`;
      this.say(i, state, { right: says, wrong: `${says} ${answer}`, blank: answer }[state]);
    });
    this.$(".solution").hidden = false;
    this.setFinished(true);
    this.$("h3").focus();
  }

  setFinished(finished) {
    this.$(".check").classList.toggle("primary", !finished);
    this.$(".next").classList.toggle("primary", finished);
  }

  // Only the first try at a problem counts.
  record(isRight) {
    if (this.firstTry !== null) return;
    const [{ name }] = this.queue;
    this.firstTry = isRight;
    this.tried += 1;
    this.solved += isRight;
    this.missed[isRight ? "delete" : "add"](name);
    saveMissed(name, !isRight);
    this.showProgress();
  }

  showProgress() {
    const titles = this.kinds.filter(({ name }) => this.missed.has(name)).map(({ title }) => title);
    const score = this.tried ? `${this.solved} of ${this.tried} right at the first try. ` : "";
    this.$(".progress").textContent = score + (titles.length ? `To come back: ${titles.join("; ")}` : "");
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, Practice);
