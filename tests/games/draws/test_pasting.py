import pytest

from core.refusal import Invalid
from games.draws.pasting import Gift, read_prizes


@pytest.mark.parametrize(
    ("line", "gift"),
    [
        ("Wine", Gift("Wine")),
        ("Spa day, Rose Salon", Gift("Spa day", "Rose Salon")),
        ("Wine, cheese and figs, Joe’s", Gift("Wine, cheese and figs", "Joe’s")),
        ("Wine, cheese and figs,", Gift("Wine, cheese and figs")),
        ("$1,000 voucher", Gift("$1,000 voucher")),
        ("12. Mug - Donated by Smith, Inc.", Gift("Mug", "Smith, Inc.")),
        ("• Mug | Ann", Gift("Mug", "Ann")),
        ("2 tickets\tSmith, Inc.\tFront row", Gift("2 tickets", "Smith, Inc.", "Front row")),
    ],
)
def test_a_line_gives_a_prize_and_its_donor(line, gift):
    assert read_prizes(line) == [gift]


def test_headings_and_blank_lines_are_passed_over():
    assert read_prizes("Prize\tDonor\r\n\t\r\nMug\t\r\n") == [Gift("Mug")]


def test_a_list_can_have_500():
    assert len(read_prizes("Mug\n" * 500)) == 500


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Mug\n" * 501, "has 501 prizes, and the limit is 500"),
        ("Mug\n\n\tAnn", "Line 3 names no prize"),
        ("Mug\n" + "x" * 121, "On line 2.*120"),
        ("Mug, " + "x" * 81, "On line 1.*80"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(text, reason):
    with pytest.raises(Invalid, match=reason):
        read_prizes(text)
