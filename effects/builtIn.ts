import { DefinePrefab } from "../src/index.js";

/** `DefinePrefab`, for a prefab that every release has. A file names it, where it would hold another prefab's layers. */
export const DefineBuiltIn: typeof DefinePrefab = (name, entries, toLayers) => {
    const prefab = DefinePrefab(name, entries, toLayers);
    prefab.recipe.isBuiltIn = true;
    return prefab;
};
