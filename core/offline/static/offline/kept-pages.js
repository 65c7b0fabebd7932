// Lists the tickets and pads that this phone has kept, the latest first.
const list = document.getElementById("kept");

async function listPages() {
  const pages = await window.caches?.open("pages");
  for (const request of [...((await pages?.keys()) ?? [])].reverse()) {
    const html = await (await pages.match(request, { ignoreVary: true })).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const row = document.getElementById("row").content.cloneNode(true);
    row.querySelector("a").href = request.url;
    row.querySelector("strong").textContent = page.title;
    row.querySelector("small").textContent = page.querySelector("[name=kept-as]")?.content;
    list.querySelector("ul").append(row);
    list.hidden = false;
  }
}

listPages();
addEventListener("online", () => location.reload());
