/** The entry of the script builds, which hold everything and so may as well load saved effects. */
import { RegisterVfxLoader } from "./index.js";

export * from "./index.js";

RegisterVfxLoader();
