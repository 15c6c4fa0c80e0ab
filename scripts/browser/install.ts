import { ensureBrowser } from "./find.js";

ensureBrowser();
