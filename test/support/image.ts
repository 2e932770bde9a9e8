import { crc32, deflateSync } from "node:zlib";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** One green pixel. */
export const PNG = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  chunk("IHDR", Buffer.from("00000001000000010802000000", "hex")),
  chunk("IDAT", deflateSync(Buffer.from([0, 0, 255, 0]))),
  chunk("IEND", Buffer.alloc(0)),
]);
