export { ImportUnityPrefab, type UnityImport, type UnityImportOptions } from "./src/unity/ImportUnityPrefab.js";
export type { UnityNote } from "./src/unity/System.js";
