/** Counts the browser's own draw calls, whoever makes them, and can drop those that only make pixels. */
export const drawCalls = { count: 0, areDropped: false };

function wrap(prototype: object, name: string): void {
    const methods = prototype as Record<string, (...args: unknown[]) => void>;
    const original = methods[name];
    methods[name] = function (this: unknown, ...args: unknown[]): void {
        drawCalls.count++;
        // GPUParticleSystem steps its particles by drawing points, which is mode 0 in WebGL.
        if (!drawCalls.areDropped || (this instanceof WebGL2RenderingContext && args[0] === 0)) {
            original.apply(this, args);
        }
    };
    restorers.push(() => (methods[name] = original));
}

const restorers: (() => void)[] = [];

/** Watches until the returned function is called. Timed frames run unwatched. */
export function watchDrawCalls(areDropped: boolean): () => void {
    Object.assign(drawCalls, { count: 0, areDropped });
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        wrap(WebGL2RenderingContext.prototype, name);
    }
    for (const name of ["draw", "drawIndexed", "drawIndirect", "drawIndexedIndirect"]) {
        wrap(GPURenderPassEncoder.prototype, name);
    }
    return () => restorers.splice(0).forEach((restore) => restore());
}
