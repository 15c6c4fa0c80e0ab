// Only type-checked: the package's other entries.
import { CreateVfx } from "babylon-kindling";
import { CreateSmoke } from "babylon-kindling/global";
import { ImportUnityPrefab } from "babylon-kindling/unity";

CreateVfx("unity", ImportUnityPrefab("").definition);
// @ts-expect-error The options are typed.
CreateSmoke("smoke", { rate: "fast" });
