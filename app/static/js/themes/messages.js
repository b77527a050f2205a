/**
 * The JSON messages in a stream of server-sent events, however it is cut into pieces.
 * @param {ReadableStream<BufferSource>} stream
 * @returns {AsyncGenerator<Record<string, any>>}
 */
export async function* messagesIn(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
  }
}
