/** Hands a file to the browser to save. */
export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  // Some browsers start reading the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
