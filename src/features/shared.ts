import type { Scene } from "@babylonjs/core/scene.js";

/** What a scene has one of, however many parts of a game enable it. */
export interface Feature<Options> {
    /** Takes the options that have changed. One that is there but `undefined` goes back to its default. */
    configure(changes: Partial<Options>): void;
    dispose(): void;
}

interface Sharing<Made, Options> {
    feature: Made;
    /** The options of each call that has not been disposed, oldest first. */
    calls: Options[];
    end(): void;
}

/**
 * Returns what an `Enable` function calls. Each option is that of the latest call that gives it, and the feature lasts
 * until every call has been disposed, or the scene has.
 */
export function sharedByScene<Options extends object, Made extends Feature<Options>>(
    create: (scene: Scene) => Made,
): (scene: Scene, options: Options) => { feature: Made; dispose(): void } {
    const byScene = new WeakMap<Scene, Sharing<Made, Options>>();

    function start(scene: Scene): Sharing<Made, Options> {
        const observer = scene.onDisposeObservable.add(() => sharing.end());
        const sharing: Sharing<Made, Options> = {
            feature: create(scene),
            calls: [],
            end(): void {
                observer.remove(true);
                byScene.delete(scene);
                sharing.calls.length = 0;
                sharing.feature.dispose();
            },
        };
        byScene.set(scene, sharing);
        return sharing;
    }

    return (scene, options) => {
        const { feature, calls, end } = byScene.get(scene) ?? start(scene);
        const keys = (Object.keys(options) as (keyof Options)[]).filter((key) => options[key] !== undefined);
        const reconfigure = (): void => {
            const latest = keys.map((key) => [key, calls.findLast((call) => call[key] !== undefined)?.[key]]);
            feature.configure(Object.fromEntries(latest));
        };
        calls.push(options);
        reconfigure();
        const dispose = (): void => {
            if (calls.includes(options)) {
                calls.splice(calls.indexOf(options), 1);
                (calls.length > 0 ? reconfigure : end)();
            }
        };
        return { feature, dispose };
    };
}
