"""Check a page's accessibility with axe."""

from axe_playwright_python.sync_playwright import Axe

# Axe's whole answer is large, and slow to pass out of the browser.
RUN = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 200)}`);
}"""


def violations(page, **options):
    """Return each rule that the page breaks, with the first element that does."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script}; null")
    return page.evaluate(RUN, options)
