/** A model's answer table, as the question list previews it. */

const cellText = (cell: unknown): string => (typeof cell === "string" ? cell : JSON.stringify(cell));

/** Undefined for anything but a JSON list, which is then shown as it was written. */
export function readAnswerTable(text: string): string[][] | undefined {
  // As text, numbers keep their digits: JSON.parse would round a long identifier.
  const quoted = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (it) => (it[0] === '"' ? it : `"${it}"`));
  try {
    const rows: unknown = JSON.parse(quoted);
    if (!Array.isArray(rows)) return undefined;
    return rows.map((row: unknown) =>
      (row && typeof row === "object" ? Object.values(row) : [row]).map(cellText),
    );
  } catch {
    return undefined;
  }
}
