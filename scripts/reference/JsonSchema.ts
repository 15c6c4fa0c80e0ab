/** The part of JSON Schema that effect.schema.json uses. */
export interface JsonSchema {
    $schema?: string;
    $ref?: string;
    $defs?: Record<string, JsonSchema>;
    title?: string;
    description?: string;
    default?: unknown;
    type?: string;
    const?: unknown;
    enum?: unknown[];
    minimum?: number;
    maximum?: number;
    pattern?: string;
    properties?: Record<string, JsonSchema>;
    required?: string[];
    additionalProperties?: boolean;
    items?: JsonSchema | JsonSchema[];
    minItems?: number;
    maxItems?: number;
    anyOf?: JsonSchema[];
    allOf?: { if: JsonSchema; then: JsonSchema }[];
}
