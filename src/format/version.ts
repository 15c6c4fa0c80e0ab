export const FORMAT = "babylon-kindling";
/** Version 1 may hold options that do nothing, which version 2 refuses. */
export const VERSION = 2;
