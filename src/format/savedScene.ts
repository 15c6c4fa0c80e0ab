/** What a saved scene holds of an effect, under the key `kindling` of Babylon's record of its node or its material. */
import * as v from "valibot";
import { STATE } from "../options/state.js";
import { options } from "../options/validate.js";
import * as is from "../options/values.js";

const index = v.optional(is.wholeNumber(0, 1e9));

const savedNode = options({
    name: v.string("a string"),
    /** Of the node as it was saved; of its source, for an instance; of its mesh, for a bone. */
    uniqueId: index,
    instance: index,
    bone: index,
    /** Where it stood in the world, for when it is not loaded. */
    position: is.vector3,
});

export const savedEffect = options({
    /** An effect file, without the node's transform. Its nodes are named by their indices in `nodes`. */
    file: v.unknown(),
    nodes: v.array(savedNode, "a list"),
    /** What `attachToBone` was given. */
    bone: v.optional(savedNode),
    /** Whether one that is not running has been played. The effects under one that has not wait for it. */
    hasPlayed: v.optional(is.flag),
    playback: v.optional(
        options({
            time: v.number("a number"),
            isOn: is.flag,
            isPaused: is.flag,
            isReleased: is.flag,
            litLevel: STATE.intensity,
            playedAt: v.optional(is.nonNegative),
            stoppedAt: v.optional(is.nonNegative),
            fade: v.optional(options({ from: STATE.intensity, seconds: is.nonNegative })),
        }),
    ),
    /** What its intensity is made of, under another effect. */
    shares: v.optional(options({ ownIntensity: STATE.intensity, leaderIntensity: STATE.intensity, isDoused: is.flag })),
    /** The scene's, unless the air is still. */
    weather: v.optional(options({ wind: is.vector3, gusts: is.share, gustSeconds: is.seconds, time: is.nonNegative })),
    /** The scene's, unless it is +Y. */
    up: v.optional(is.vector3),
});

export type SavedNode = v.InferOutput<typeof savedNode>;
export type SavedEffect = v.InferOutput<typeof savedEffect>;
