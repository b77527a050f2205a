// The first use of each of these loads its data. The doorstep has time for that, while the page is on its way.
setTimeout(() => {
  new Intl.DateTimeFormat("en-GB", { hour: "2-digit", timeZone: "Europe/Prague" }).format();
  new Intl.Collator("cs", { numeric: true }).compare("č", "d");
});
