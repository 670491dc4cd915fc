// Carries a match's packets over a WebSocket, and polls it whenever one comes or its timer is due.
import { constants, structs } from "./abi.js";
import type { Handle } from "./handle.js";
import { Socket } from "./socket.js";

export const now = (): number => performance.now() / 1000;

export class Link {
  readonly #match: Handle;
  #socket: Socket | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #onChange: (() => void) | undefined;

  constructor(match: Handle, url: string, delay: number) {
    this.#match = match;
    this.#socket = new Socket(url, delay, (packet) => {
      if (!this.#socket) return;
      match.attempt("receive", packet, packet.length, now());
      this.#pump();
    });
  }

  /** Resolves once the match has a world, or has failed. */
  async connected(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#onChange = () => {
        if (this.#match.get(structs.info, "get_info").state !== "connecting") resolve();
      };
      this.#pump();
    });
    this.#onChange = undefined;
  }

  pumpSoon(): void {
    queueMicrotask(this.#pump);
  }

  /** Sends what is waiting, and sets the timer. Once the match is over it closes the socket. */
  flush(): void {
    if (!this.#socket) return;
    const { wasm } = this.#match;
    const packet = wasm.scratch(constants.maxPacket);
    for (let size; (size = this.#match.call("next_packet", packet, constants.maxPacket)) > 0; ) {
      this.#socket.send(wasm.bytes(packet, size).slice());
    }
    clearTimeout(this.#timer);
    const { state, nextPoll } = this.#match.get(structs.info, "get_info");
    if (state === "over") {
      this.#socket.close();
      this.#socket = undefined;
    } else {
      this.#timer = setTimeout(this.#pump, Math.ceil(Math.min(nextPoll, 1) * 1000));
    }
  }

  /** A failure here is kept for the game's next poll. */
  readonly #pump = (): void => {
    if (!this.#socket) return;
    this.#match.attempt("poll_at", now());
    this.flush();
    this.#onChange?.();
  };
}
