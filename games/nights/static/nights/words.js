/** Fills the {names} in a text that the server has translated. */
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
