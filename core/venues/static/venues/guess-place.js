// A new venue is most likely in the browser's own time zone and country.
const { time_zone, locale, currency } = document.getElementById("venue").elements;

function choose(select, value) {
  if ([...select.options].some((option) => option.value === value)) select.value = value;
}

// A form with no zone is one that has not been filled in yet.
if (!time_zone.value) {
  choose(time_zone, Intl.DateTimeFormat().resolvedOptions().timeZone);
  const { language, script, region } = new Intl.Locale(navigator.language).maximize();
  choose(locale, `${language}-${script}-${region}`);
  choose(locale, `${language}-${region}`);
  choose(currency, locale.selectedOptions[0].dataset.currency);
}
