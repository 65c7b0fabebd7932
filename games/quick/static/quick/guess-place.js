// A quick game is most likely in the browser's own time zone and country.
const { time_zone, languages } = document.getElementById("play").elements;
const { language, script, region } = new Intl.Locale(navigator.language).maximize();

time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
languages.value = `${language}-${region} ${language}-${script}-${region}`;
