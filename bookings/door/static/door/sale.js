// The form that sells at the door: its buttons for one more and one fewer, and its running total.

const form = document.getElementById("sale");

function showTotal(button, plainLabel) {
  const numberIn = (field) => Math.max(Number(field?.value.replace(",", ".")) || 0, 0);
  const total = [...form.querySelectorAll("[data-price]")].reduce(
    (sum, row) => sum + row.dataset.price * numberIn(row.querySelector("input")),
    numberIn(form.elements["sale-gift"]),
  );
  const { currency, locale } = form.dataset;
  const digits = Number.isInteger(Number(total.toFixed(3))) ? { minimumFractionDigits: 0 } : {};
  const amount = total.toLocaleString(locale, { style: "currency", currency, ...digits });
  const words = button.dataset[form.elements["sale-method"].value === "later" ? "later" : "now"];
  button.textContent = total ? words.replace("{amount}", () => amount) : plainLabel;
}

if (form) {
  const button = form.elements.sell;
  const plainLabel = button.textContent;
  const update = () => showTotal(button, plainLabel);
  for (const stepper of form.querySelectorAll("[data-add]")) {
    const field = stepper.parentElement.querySelector("input");
    field.placeholder = "0";
    stepper.hidden = false;
    stepper.addEventListener("click", () => {
      field.value = Math.max((Number(field.value) || 0) + Number(stepper.dataset.add), 0) || "";
      update();
    });
  }
  form.addEventListener("input", update);
  addEventListener("pageshow", update);
  update();
}
