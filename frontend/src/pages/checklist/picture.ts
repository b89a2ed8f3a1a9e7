import { create } from "d3-selection";

import { toPng, toSvg, type Figure } from "@/charts/save";
import { columns, shorten } from "@/charts/text";

const RENDERERS = { svg: toSvg, png: toPng };

/** The heat map is a table, for its links and sticky headings. A picture traces it as it is laid out. */
function trace(table: HTMLTableElement): SVGSVGElement {
  const frame = table.getBoundingClientRect();
  const chart = create("svg").attr("class", "chart").attr("width", frame.width).attr("height", frame.height);
  const place = ({ x, y, width, height }: DOMRect) => ({ x: x - frame.x, y: y - frame.y, width, height });
  for (const link of table.querySelectorAll("a")) {
    const rect = chart.append("rect").attr("rx", 3).attr("fill", getComputedStyle(link).backgroundColor);
    for (const [name, value] of Object.entries(place(link.getBoundingClientRect()))) rect.attr(name, value);
  }
  const [texts, range] = [document.createTreeWalker(table, NodeFilter.SHOW_TEXT), document.createRange()];
  while (texts.nextNode()) {
    const { textContent, parentElement } = texts.currentNode;
    if (!textContent?.trim() || !parentElement) continue;
    range.selectNode(texts.currentNode);
    const { x, y, width, height } = place(range.getBoundingClientRect());
    const { color, fontSize, fontWeight } = getComputedStyle(parentElement);
    // The page cuts a long name short, and the picture must too.
    const room = (parentElement.closest("th") ?? table).clientWidth;
    const whole = textContent.trim();
    const text = chart
      .append("text")
      .attr("x", x)
      .attr("y", y + height / 2)
      .text(width > room ? shorten(whole, Math.floor((columns(whole) * room) / width) - 1) : whole);
    text.attr("fill", color).attr("font-size", fontSize).attr("font-weight", fontWeight);
  }
  return chart.node() as SVGSVGElement;
}

export async function picture(
  sheet: HTMLElement,
  format: keyof typeof RENDERERS,
  words: Omit<Figure, "chart">,
): Promise<Blob> {
  // Sticky headings are only in their own place when nothing is scrolled.
  sheet.scrollTo(0, 0);
  const chart = trace(sheet.querySelector("table") as HTMLTableElement);
  // Its size and styles are read from the page.
  const holder = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "unseen" }),
  );
  holder.append(chart);
  return RENDERERS[format]({ chart, ...words }).finally(() => holder.remove());
}
