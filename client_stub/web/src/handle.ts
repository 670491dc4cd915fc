// A tg_match, and the ways in which the C API's functions answer about one.
import type { Fields, RecordOf, Struct } from "./abi.js";
import { TickgateError } from "./error.js";
import type { Argument, Instance } from "./instance.js";

export class Handle {
  readonly wasm: Instance;
  #pointer: number;

  constructor(wasm: Instance, pointer: number) {
    this.wasm = wasm;
    this.#pointer = pointer;
  }

  get closed(): boolean {
    return this.#pointer === 0;
  }

  get pointer(): number {
    if (this.closed) throw new TickgateError("left", "the match is closed");
    return this.#pointer;
  }

  close(): void {
    this.attempt("close");
    this.wasm.forgetNames();
    this.#pointer = 0;
  }

  /** Throws if the function fails. */
  call(name: string, ...values: Argument[]): number {
    return this.wasm.call(name, this.pointer, ...values);
  }

  /** Ignores a failure. */
  attempt(name: string, ...values: Argument[]): void {
    this.wasm.attempt(name, this.#pointer, ...values);
  }

  get<F extends Fields>(struct: Struct<F>, name: string, ...values: Argument[]): RecordOf<F> {
    const result = this.wasm.scratch(struct.size);
    this.call(name, ...values, result, struct.size);
    return this.wasm.read(struct, result);
  }

  list<F extends Fields>(struct: Struct<F>, name: string, ...values: Argument[]): RecordOf<F>[] {
    const { size } = struct;
    for (let capacity = 128; ; ) {
      const first = this.wasm.scratch(capacity * size);
      const length = this.call(name, ...values, first, size, capacity);
      if (length <= capacity) {
        return Array.from({ length }, (_, index) => this.wasm.read(struct, first + index * size));
      }
      capacity = length;
    }
  }

  bytes(name: string): Uint8Array {
    const result = this.wasm.scratch(8);
    this.call(name, result, result + 4);
    const { view } = this.wasm;
    return this.wasm.bytes(view.getUint32(result, true), view.getUint32(result + 4, true)).slice();
  }
}
