/** Counts the browser's own draws and uploads, whoever makes them, and can drop the draws that only make pixels. */
export interface GpuCalls {
    draws: number;
    uploadedBytes: number;
    stop(): void;
}

/** Watches until it is stopped. Timed frames run unwatched. */
export function watchGpuCalls(dropsDraws: boolean): GpuCalls {
    const restorers: (() => void)[] = [];
    const calls: GpuCalls = { draws: 0, uploadedBytes: 0, stop: () => restorers.forEach((restore) => restore()) };
    function wrap<Args extends unknown[]>(prototype: object, name: string, isKept: (...args: Args) => unknown): void {
        const methods = prototype as Record<string, (...args: Args) => void>;
        const original = methods[name];
        methods[name] = function (this: unknown, ...args: Args): void {
            if (isKept(...args) !== false) {
                original.apply(this, args);
            }
        };
        restorers.push(() => (methods[name] = original));
    }
    const add = (bytes: number): number => (calls.uploadedBytes += bytes);

    const gl = WebGL2RenderingContext.prototype;
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        // GPUParticleSystem steps its particles by drawing points.
        wrap(gl, name, (mode) => ++calls.draws && (!dropsDraws || mode === gl.POINTS));
    }
    wrap(gl, "texSubImage2D", (...args: number[]) => add(args[4] * args[5] * (args[7] === gl.FLOAT ? 16 : 4)));
    wrap(gl, "bufferSubData", (_: number, __: number, data: Float32Array, ___?: number, length?: number) =>
        add(length ? length * data.BYTES_PER_ELEMENT : data.byteLength),
    );
    if ("GPUQueue" in window) {
        for (const name of ["draw", "drawIndexed", "drawIndirect", "drawIndexedIndirect"]) {
            wrap(GPURenderPassEncoder.prototype, name, () => ++calls.draws && !dropsDraws);
        }
        wrap(GPUQueue.prototype, "writeBuffer", (...args: number[]) => add(args[4]));
        wrap(GPUQueue.prototype, "writeTexture", (...args: Record<string, number>[]) =>
            add(args[2].bytesPerRow * args[3].height),
        );
    }
    return calls;
}
