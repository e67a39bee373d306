// The server does not know the reader's time zone, so dates and times are converted here.
import { all, keepTrue } from "./dom.js";

const FORMATS = {
  day: { day: "numeric", month: "long", year: "numeric" },
  moment: { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
};

keepTrue(() => {
  for (const time of all("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", FORMATS[time.dataset.local]);
  }
  for (const link of all("a[data-zoned]")) {
    const address = new URL(link.href);
    address.searchParams.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
    link.href = address;
  }
});
