/** Turns a chart on the page into a file that stands alone: title, legend, colours and fonts included. */

import sansFont from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import monoFont from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url";
import { create, type Selection } from "d3-selection";

import { cssColour } from "@/components/theme";

import { shapePath, type LegendEntry } from "./legend";
import { FAMILIES, font } from "./text";

export interface Figure {
  chart: SVGSVGElement;
  title: string;
  caption: string;
  legend: LegendEntry[];
}

type Page = Selection<SVGSVGElement, undefined, null, undefined>;

const MARGIN = 16;
const LINE = 18;
const FONTS = { "Inter Variable": sansFont, "JetBrains Mono Variable": monoFont };
const STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray", "opacity"],
  ...["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline"],
];

function dataAddress(content: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(content);
  });
}

async function fontRules(): Promise<string> {
  const rules = Object.entries(FONTS).map(async ([family, address]) => {
    const file = await dataAddress(await (await fetch(address)).blob());
    return `@font-face{font-family:"${family}";font-weight:100 900;src:url(${file})}`;
  });
  return `${(await Promise.all(rules)).join("")}text{font-variant-ligatures:none}`;
}

/** A copy that needs no style sheet. */
function styledCopy(chart: SVGSVGElement): SVGSVGElement {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  [chart, ...chart.querySelectorAll("*")].forEach((original, i) => {
    const style = getComputedStyle(original);
    for (const name of STYLES) copies[i].setAttribute(name, style.getPropertyValue(name));
    for (const name of ["class", "tabindex", "role"]) copies[i].removeAttribute(name);
  });
  return copy;
}

/** Writes items from left to right, wrapping at `width`, and returns where the next line starts. */
function flow(page: Page, items: LegendEntry[], top: number, width: number): number {
  const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  ruler.font = font("sans", 11);
  let [x, y] = [MARGIN, top];
  for (const item of items) {
    const indent = item.colour ? 13 : 0;
    const room = indent + ruler.measureText(item.label).width;
    if (x > MARGIN && x + room > width - MARGIN) [x, y] = [MARGIN, y + LINE];
    if (item.colour) {
      const swatch = shapePath(item.shape ?? "square", x + 4, y + 7, 4);
      page.append("path").attr("d", swatch).attr("fill", cssColour(item.colour));
    }
    page
      .append("text")
      .attr("x", x + indent)
      .attr("y", y + 11)
      .text(item.label);
    x += room + (indent ? 12 : 3);
  }
  return y + LINE;
}

export async function toSvg({ chart, title, caption, legend }: Figure): Promise<Blob> {
  const width = chart.clientWidth + 2 * MARGIN;
  const page = create("svg").attr("font-family", FAMILIES.sans);
  page.attr("font-size", 11).attr("fill", cssColour("muted"));
  page.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", cssColour("surface"));
  const heading = page
    .append("text")
    .attr("x", MARGIN)
    .attr("y", MARGIN + 12);
  heading.attr("font-size", 14).attr("font-weight", 600).attr("fill", cssColour("text")).text(title);
  const words = caption.split(" ").map((label) => ({ label }));
  const top = flow(page, words, MARGIN + LINE, width) + 6;
  page
    .append(() => styledCopy(chart))
    .attr("x", MARGIN)
    .attr("y", top);
  page.attr("width", width).attr("height", flow(page, legend, top + chart.clientHeight + 6, width) + MARGIN);
  // A model may write control characters, which XML does not allow.
  const markup = new XMLSerializer().serializeToString(page.node() as Node).replace(/\p{Cc}/gu, " ");
  // Added as text: a style element made in this document would break its content security policy.
  const withFonts = `${markup.slice(0, -"</svg>".length)}<style>${await fontRules()}</style></svg>`;
  return new Blob([withFonts], { type: "image/svg+xml" });
}

export async function toPng(figure: Figure): Promise<Blob> {
  const image = new Image();
  image.src = await dataAddress(await toSvg(figure));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
