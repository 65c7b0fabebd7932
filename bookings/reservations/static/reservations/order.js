// Keeps a booking form's total, and its guests' questions, in step with what she has chosen.
// The server works both out again, and shows her its own if they differ.

const form = document.querySelector("[name=nonce]").form;
const { elements } = form;
const shownTotal = form.querySelector(".live-total");

function people() {
  const named = (elements.guests?.value ?? "").split("\n").filter((line) => line.trim());
  return Math.max(Number(elements.seats?.value) || 1, 1 + named.length);
}

function showQuestions() {
  const groups = [...form.querySelectorAll("[data-person]")];
  groups.forEach((group, at) => {
    group.hidden = at >= people() && !group.querySelector(".field-error");
  });
  if (elements.asked) elements.asked.value = Math.min(people(), groups.length);
}

/** Returns the total in minor units, or null if only the server can say. */
function total() {
  const kind = form.querySelector("[name=ticket]:checked");
  if (!kind || elements.code?.value.trim() || elements.free?.checked) return null;
  let sum = Math.ceil(people() / kind.dataset.seats) * kind.dataset.price;
  for (const extra of form.querySelectorAll("[type=number][data-price]")) {
    sum += extra.value * extra.dataset.price;
  }
  sum += Math.round((elements.donation?.value ?? 0) * shownTotal.dataset.unit);
  return Number.isSafeInteger(sum) && sum >= 0 ? sum : null;
}

function money(amount) {
  const { currency, locale, unit } = shownTotal.dataset;
  const whole = amount % unit ? {} : { minimumFractionDigits: 0, maximumFractionDigits: 0 };
  const options = { style: "currency", currency, ...whole };
  return new Intl.NumberFormat(locale.replace(/_/g, "-"), options).format(amount / unit);
}

/** Fills a note under the total from its own words, or hides it if there is no value. */
function showNote(name, value) {
  const note = shownTotal.querySelector(`[data-${name}]`);
  if (!note) return;
  const text = value ? note.dataset[name].replace(/\{\w+\}/, value) : "";
  note.hidden = !text;
  if (note.textContent !== text) note.textContent = text;
}

/** Says if she gets more seats than she asked for, and what her card does not pay for. */
function explainTotal() {
  const each = Number(form.querySelector("[name=ticket]:checked")?.dataset.seats) || 1;
  showNote("seats", people() % each && Math.ceil(people() / each) * each);
  let later = 0;
  for (const extra of form.querySelectorAll("[data-chances]")) {
    later += extra.value * extra.dataset.price;
  }
  showNote("later", later > 0 && money(later));
}

function showTotal(amount) {
  shownTotal.hidden = amount === null;
  if (amount !== null) {
    const figure = shownTotal.querySelector("strong");
    if (figure.textContent !== money(amount)) figure.textContent = money(amount);
    if (elements.total) elements.total.value = amount;
    explainTotal();
  }
  if (elements.review) {
    elements.review.hidden = amount !== null;
    form.querySelector("[data-book]").hidden = amount === null;
  }
}

function update() {
  showQuestions();
  if (shownTotal) showTotal(total());
}

/** Takes away the server's bill once she changes the order that it was for. */
function changed(event) {
  const isAnswer = /^(name|email|answer-|guest-)/.test(event.target.name);
  if (isAnswer) return;
  form.querySelector("[data-review]")?.remove();
  elements.total?.removeAttribute("data-checked");
  update();
}

function start() {
  // With a bill on the page, the server has counted the party and priced any promo code.
  if (elements.total?.hasAttribute("data-checked")) showTotal(Number(elements.total.value));
  else if (!form.querySelector("[data-review]")) update();
}

form.addEventListener("input", changed);
// Going back restores the fields only after this script has run.
addEventListener("pageshow", start);
start();
