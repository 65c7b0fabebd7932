"""A score pad, as a player works it."""

from playwright.sync_api import expect


class Pad:
    def __init__(self, page):
        self.page = page

    def key(self, team, score):
        return self.page.locator(f"#keys-{team} [data-score={score}]")

    def tap(self, team, *scores):
        for score in scores:
            self.key(team, score).tap()
            if score in ("mini", "bunco"):
                self.page.locator("#who-choices button").first.tap()

    def undo(self):
        self.page.get_by_role("button", name="Undo").tap()

    def confirm(self):
        self.page.get_by_role("button", name="Confirm the result").tap()

    def shows(self, *score):
        expect(self.page.locator(".pad-score")).to_have_text([str(each) for each in score])

    def stay(self):
        self.page.get_by_role("button", name="Yes, keep score here").tap()

    def choose_way(self, label):
        self.page.get_by_role("button", name="Menu").tap()
        self.page.get_by_label(label).check()
        self.page.get_by_role("button", name="Back to the pad").tap()

    def says(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def hears_bell(self, rung=True):
        expect(self.page.locator("#bell")).to_be_visible(visible=rung)

    def names(self, team):
        return self.page.locator(f"#team-{team} .pad-names span").all_inner_texts()
