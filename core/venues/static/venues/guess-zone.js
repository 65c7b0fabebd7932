// A new venue is most likely in the browser's own time zone.
const select = document.querySelector("[name=time_zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!select.value && [...select.options].some((option) => option.value === zone)) {
  select.value = zone;
}
