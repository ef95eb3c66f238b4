// Draws each element's data-figure with Plotly, in the page's own colours, and saves one as SVG or PNG.

const CONFIG = { responsive: true, displayModeBar: false, showSendToCloud: false };
const TOKEN = /^var\((--[\w-]+)\)$/;
const SAVED = { width: 800, height: 500, noteHeight: 24 };

let drawn = [];

function figureOf(chart, tokens) {
  return JSON.parse(chart.dataset.figure, (_, value) => {
    const name = typeof value === "string" && value.match(TOKEN)?.[1];
    return (name && tokens.getPropertyValue(name).trim()) || value;
  });
}

function draw(chart) {
  const { data, layout } = figureOf(chart, getComputedStyle(document.documentElement));
  // With a height in its layout, a chart would stop following the window's width.
  if (layout.height) chart.style.height = `${layout.height}px`;
  delete layout.height;
  Plotly.react(chart, { data, layout, config: CONFIG });
}

function drawNew() {
  // A chart that has left the page still listens for resizing, until it is purged.
  for (const chart of drawn) if (!chart.isConnected) Plotly.purge(chart);
  const visible = [...document.querySelectorAll("[data-figure]")].filter((chart) => !chart.closest("details:not([open])"));
  for (const chart of visible) if (!drawn.includes(chart)) draw(chart);
  drawn = visible;
}

// A saved chart is for a paper or a slide, so it has the light colours whatever the screen has.
function lightTokens() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.find((rule) => rule.selectorText === ":root").style;
}

async function save(frame, format) {
  const { data, layout } = figureOf(frame.querySelector("[data-figure]"), lightTokens());
  // The paper gives it a caption, so it has no title. Simulated data must still say so, wherever it goes.
  const noteHeight = "simulated" in frame.dataset ? SAVED.noteHeight : 0;
  if (noteHeight) layout.title = { text: "Simulated data", font: { size: 12 }, x: 0.99, y: 1, yanchor: "top", pad: { t: 8 } };
  layout.margin = { l: 16, r: 16, b: 16, t: layout.margin.t + 8 + noteHeight + (layout.showlegend ? 30 : 0) };
  const size = { width: SAVED.width, height: (layout.height ?? SAVED.height) + noteHeight, scale: format === "png" ? 3 : 1 };
  const filename = frame.dataset.title.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
  await Plotly.downloadImage({ data, layout }, { format, filename, ...size });
}

drawNew();
document.addEventListener("htmx:load", drawNew);
document.addEventListener("toggle", drawNew, true);
matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", () => drawn.forEach(draw));
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-save]")) save(target.closest("[data-title]"), target.dataset.save);
});
