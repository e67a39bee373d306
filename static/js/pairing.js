// A TV that shows its code asks again and again whether a GM has entered it. This must work in Chromium 63.
const ASK_MS = 2000;
const TIMEOUT_MS = 8000;

function ask() {
  const request = new XMLHttpRequest();
  request.open("GET", document.querySelector("[data-asks]").dataset.asks);
  request.setRequestHeader("HX-Request", "true"); // So the answer is an address to go to, or nothing.
  request.timeout = TIMEOUT_MS;
  request.onloadend = () => {
    const address = request.getResponseHeader("HX-Redirect");
    if (address) location.assign(address);
    else setTimeout(ask, ASK_MS);
  };
  request.send();
}

setTimeout(ask, ASK_MS);
