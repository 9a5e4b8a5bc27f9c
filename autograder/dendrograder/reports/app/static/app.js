// Every page is plain links and forms. This adds keys, and swaps pages in without reloading.
const $ = (selector) => document.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const TEXT_FIELD = "textarea, input:not([type=checkbox])";
const kept = new Map(); // how the panes that outlast an answer were scrolled or folded
let busy = false; // keys wait for the next page, so that none lands on an answer not yet seen
let shown = ""; // the page's fields as they arrived

const fields = () =>
  $$("main form[method=post]").map((form) => new URLSearchParams(new FormData(form))).join();
const mayLeave = () => fields() === shown || confirm("Leave without saving what you entered?");

function tell(text, isError = false) {
  $("#message").textContent = $("#announcer").textContent = text;
  $("#message").classList.toggle("error", isError);
}

async function load(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page };
}

async function go(url, options = {}, remember = true) {
  if (busy) return;
  busy = true;
  document.body.setAttribute("aria-busy", true);
  try {
    const { response, page } = await load(url, options);
    if (!response.ok) return tell((page.querySelector("#message") ?? page.body).textContent, true);
    const isNew = response.url !== location.href;
    if (isNew && remember) history.pushState(null, "", response.url);
    for (const pane of $$("[data-keep]")) kept.set(pane.dataset.keep, [pane.scrollTop, pane.open]);
    $("#page").replaceWith(page.querySelector("#page"));
    document.title = page.title;
    if (isNew) scrollTo(0, 0);
    arrived();
  } catch {
    const lost = options.method ? "This may not be saved: the" : "The";
    tell(`${lost} app has stopped. Run dendrograder mark again, and open its new address.`, true);
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
}

function arrived() {
  for (const pane of $$("[data-keep]")) {
    const [top, open] = kept.get(pane.dataset.keep) ?? [0, false];
    if (pane.matches("details")) pane.open = open || matchMedia("(min-width: 60rem)").matches;
    pane.scrollTop = top;
  }
  const faulty = $(".scrolls mark");
  if (faulty) faulty.closest(".scrolls").scrollTop = faulty.offsetTop - 60;
  shown = fields();
  tell($("#message").textContent);
  $("[data-focus]")?.focus({ preventScroll: true });
  if ($("#rubric")) startRubric($("#rubric"));
}

function startRubric(form) {
  const { none, points, comment } = form.elements;
  const items = $$("[name=item]", form), earlier = $$("#reuse button", form);
  const lines = () => comment.value.split("\n").filter(Boolean);

  function show() {
    const ticked = items.filter((item) => item.checked);
    const sum = ticked.reduce((total, item) => total + Number(item.dataset.points), 0);
    const mark = +Math.min(Math.max(sum, 0), form.dataset.most).toFixed(2);
    $("#sum").textContent = points.value.trim() || (ticked.length || none.checked ? mark : "–");
    const typing = comment.value.split("\n").at(-1).toLowerCase();
    for (const button of earlier) {
      const fits = typing.length > 1 && button.value.toLowerCase().includes(typing);
      const isUsed = lines().includes(button.value);
      button.setAttribute("aria-pressed", isUsed);
      button.hidden = !(button.dataset.key || fits || isUsed);
    }
  }

  function chose(target) {
    if (target === none) for (const item of items) item.checked = false;
    if (target !== none && target !== comment) none.checked = false;
    if (target !== points && target !== comment) points.value = "";
    show();
  }

  form.addEventListener("input", (event) => chose(event.target));
  $("#all").addEventListener("click", (event) => {
    for (const item of items) item.checked = item.dataset.points > 0;
    chose(event.target);
  });
  for (const button of earlier) {
    button.addEventListener("click", () => {
      const others = lines().filter((line) => line !== button.value);
      if (others.length === lines().length) {
        const begun = others.at(-1)?.toLowerCase();
        const isWhole = earlier.some((each) => each.value === others.at(-1));
        if (begun && !isWhole && button.value.toLowerCase().includes(begun)) others.pop();
        others.push(button.value);
      }
      comment.value = others.join("\n");
      show();
    });
  }
  show();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { target, key } = event;
  if (target.matches(TEXT_FIELD)) {
    if (key === "Escape") target.blur();
    if (key === "Enter" && !event.shiftKey && target.matches("textarea")) {
      event.preventDefault();
      target.form.requestSubmit();
    }
    return;
  }
  if (key === "Enter" && target.matches("a, button, summary")) return;
  // The number row by its place, since some layouts need Shift for digits.
  const digit = key !== "/" && /^Digit(\d)$/.exec(event.code)?.[1];
  const name = digit || (key.length === 1 ? key.toLowerCase() : key);
  const control = $(`[data-key="${CSS.escape(name)}"]`);
  if (!control) return;
  event.preventDefault();
  if (busy || (event.repeat && !key.startsWith("Arrow"))) return;
  if (control.matches(TEXT_FIELD)) {
    control.focus();
    control.setSelectionRange(control.matches("input") ? 0 : control.value.length, 1e6);
  } else {
    control.click();
    if (control.matches("summary, input")) control.parentElement.scrollIntoView({ block: "nearest" });
  }
});

document.addEventListener("click", (event) => {
  // After a click on one of these, Enter must still save, and not press it again.
  if (event.detail && event.target.closest("#rubric [type=button], summary")) document.activeElement.blur();
  const link = event.target.closest("a[href]:not([target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (mayLeave()) go(link.href);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, body = new URLSearchParams(new FormData(form, event.submitter));
  if (form.method === "post") go(form.action, { method: "POST", body });
  else go(`${location.pathname}?${body}`);
});

addEventListener("popstate", () => go(location.href, {}, false));
addEventListener("beforeunload", (event) => fields() === shown || event.preventDefault());

setInterval(async () => {
  if (!$("[data-watch]") || busy) return;
  const { page } = await load(location.href).catch(() => ({}));
  const reports = page?.querySelector("#reports:not([data-watch])");
  if (reports) $("#reports")?.replaceWith(reports);
}, 2000);

arrived();
