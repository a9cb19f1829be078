/** Fills `$name` and `${name}` in one pass. An unknown name stays as it is written. */
export function fillVariables(text: string, values: Readonly<Record<string, string>>): string {
  return text.replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced, bare) => {
    const name: string = braced ?? bare;
    return Object.hasOwn(values, name) ? values[name] : whole;
  });
}
