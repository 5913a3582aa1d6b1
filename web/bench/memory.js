// Runs before the page, and before each of its workers, and reports what their Go programs hold.
(function watchMemory() {
  const channel = new BroadcastChannel("memory"), inPage = Boolean(globalThis.document);
  let Watched;
  Object.defineProperty(globalThis, "Go", {
    get: () => Watched,
    set(Go) {
      Watched = class extends Go {
        run(instance) {
          const megabytes = () => instance.exports.mem.buffer.byteLength / 2 ** 20;
          if (inPage) globalThis.held = () => ({ page: megabytes(), worker: largestWorker, values: this._ids.size, workers });
          else setInterval(() => channel.postMessage(megabytes()), 200);
          return super.run(instance);
        }
      };
    },
  });
  let largestWorker = 0, workers = 0;
  if (inPage) {
    channel.onmessage = ({ data }) => (largestWorker = Math.max(largestWorker, data));
    globalThis.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        workers++;
      }
      terminate() {
        super.terminate();
        workers--;
      }
    };
    globalThis.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type == "text/javascript" ? [`(${watchMemory})();`, ...parts] : parts, options);
      }
    };
  }
})();
