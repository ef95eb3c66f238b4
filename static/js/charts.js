// Draws each element's data-figure with Plotly, in the page's own colours.

const CONFIG = { responsive: true, displayModeBar: false, showSendToCloud: false };
const TOKEN = /^var\((--[\w-]+)\)$/;

let drawn = [];

function drawAll() {
  const tokens = getComputedStyle(document.documentElement);
  const resolve = (_, value) => {
    const name = typeof value === "string" && value.match(TOKEN)?.[1];
    return name ? tokens.getPropertyValue(name).trim() : value;
  };
  // A chart that has left the page still listens for resizing, until it is purged.
  for (const chart of drawn) if (!chart.isConnected) Plotly.purge(chart);
  drawn = [...document.querySelectorAll("[data-figure]")];
  for (const chart of drawn) Plotly.react(chart, { ...JSON.parse(chart.dataset.figure, resolve), config: CONFIG });
}

drawAll();
document.addEventListener("htmx:load", () => document.querySelector("[data-figure]:empty") && drawAll());
matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", drawAll);
