/** `data` is Base64. */
export interface Image {
  mimeType: string;
  data: string;
}

/** Providers refuse a larger one, which they count in Base64. */
export const IMAGE_BYTES: number = 3.5 * 1024 * 1024;

/** It goes by the content, since a provider refuses a JPEG that is called a PNG. */
export function imageOf(content: Buffer): Image | undefined {
  const start = content.toString("latin1", 0, 12);
  const starts = { png: /^\x89PNG\r\n/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };
  const [type] = Object.entries(starts).find(([, pattern]) => pattern.test(start)) ?? [];
  return type && content.length <= IMAGE_BYTES
    ? { mimeType: `image/${type}`, data: content.toString("base64") }
    : undefined;
}
