// unpack restores the module that shrink.Pack rearranged. pack.go names the streams and commands, and pairs.go the pairs.
function unpack(packed) {
  const unsigned = (stream) => {
    let value = 0;
    for (let bits = 0, more = true; more; bits += 7) {
      const byte = packed[stream.at++];
      value |= (byte & 0x7f) << bits;
      more = byte >= 0x80;
    }
    return value;
  };
  const signed = (stream) => {
    const start = stream.at, value = unsigned(stream), spare = Math.max(32 - 7 * (stream.at - start), 0);
    return (value << spare) >> spare;
  };

  const streams = [];
  for (const file = { at: 8 }; file.at++ < packed.length; ) {
    const size = unsigned(file);
    streams.push({ at: file.at + 1, end: (file.at += size) });
  }
  const [sizes, before, after, short, offsets, calls, addresses, resumes, jumps, tables, locals, labels, pairs] = streams;
  const length = unsigned(sizes), main = new Uint8Array(unsigned(sizes));

  const phrases = Array.from({ length: 256 }, (_, byte) => [byte]);
  for (let code = 0xb0; pairs.at < pairs.end; code++) phrases[code] = [...phrases[packed[pairs.at++]], ...phrases[packed[pairs.at++]]];
  for (let from = short.at, to = 0; to < main.length; from++) {
    const phrase = phrases[packed[from]];
    for (let i = 0; i < phrase.length; i++) main[to++] = phrase[i];
  }

  const room = 5; // a function is written this far ahead, until its size is known
  const out = new Uint8Array(length + room);
  let end = 0;
  const put = (value, limit) => {
    for (; value >= limit || value < -limit; value >>= 7) out[end++] = value | 0x80;
    out[end++] = value & 0x7f;
  };
  const putUnsigned = (value) => put(value, 128);
  const putSigned = (value) => put(value, 64);
  const copyNumber = (stream) => {
    while ((out[end++] = packed[stream.at++]) >= 0x80);
  };
  const copyAll = (stream) => {
    out.set(packed.subarray(stream.at, stream.end), end);
    end += stream.end - stream.at;
  };

  // body writes one function, and returns where the next starts in the main stream.
  function body(id, at) {
    let depth = 0, resume = 0, offset = 0;
    const nextOffset = () => {
      const code = signed(offsets);
      return (offset += code & 1 ? code >> 1 : code * 4);
    };
    for (;;) {
      let to = end, byte;
      while ((byte = main[at++]) < 0xf0) out[to++] = byte;
      end = to;
      switch (byte) {
        case 0xf0: out[end++] = main[at++] | 0x80; break;
        case 0xf1: depth++; out[end++] = main[at++]; break;
        case 0xf2: depth--; out[end++] = 0x0b; break;
        case 0xf3: putUnsigned(depth - main[at++]); break;
        case 0xf4: out[end++] = 0x42; putSigned((id << 16) | (resume += signed(resumes))); break;
        case 0xf5: out[end++] = 0x41; putSigned(resume + signed(jumps)); out[end++] = 0x21; out[end++] = 0; break;
        case 0xf6: {
          const count = unsigned(tables);
          out[end++] = 0x0e;
          putUnsigned(count);
          for (let i = 0, label = 0; i <= count; i++) putUnsigned((label += signed(tables)));
          break;
        }
        case 0xf7: putUnsigned(nextOffset()); break;
        case 0xf8: out[end++] = 0x42; putSigned(nextOffset()); break;
        case 0xf9: copyNumber(labels); break;
        case 0xfa: out[end++] = 0x10; copyNumber(calls); break;
        case 0xfb: out[end++] = 0x42; copyNumber(addresses); break;
        case 0xfc: case 0xfd: case 0xfe: out[end++] = 0x20 + byte - 0xfc; copyNumber(locals); break;
        default: return at;
      }
    }
  }

  copyAll(before);
  for (let id = 4096, at = 0; at < main.length; id++) {
    const start = end;
    end += room;
    at = body(id, at);
    const size = end - start - room;
    end = start;
    putUnsigned(size);
    out.copyWithin(end, start + room, start + room + size);
    end += size;
  }
  copyAll(after);
  return out.subarray(0, length);
}
