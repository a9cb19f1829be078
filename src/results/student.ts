const known = new Map<number, number>();

/** The t that a Student variable with `freedom` degrees exceeds in size with chance `alpha`. */
export function tCritical(freedom: number, alpha: number): number {
  // One is whole and the other below 1, so their sum names both.
  const key = freedom + alpha;
  if (!known.has(key)) {
    let low = 0;
    let high = Math.PI / 2;
    for (let step = 0; step < 50; step++) {
      const middle = (low + high) / 2;
      if (centralMass(middle, freedom) < 1 - alpha) low = middle;
      else high = middle;
    }
    known.set(key, Math.sqrt(freedom) * Math.tan(high));
  }
  return known.get(key)!;
}

/** P(|T| < t) for t = √freedom · tan(angle), by the finite series for whole degrees of freedom. */
function centralMass(angle: number, freedom: number): number {
  const sine = Math.sin(angle);
  const cosine = Math.cos(angle);
  const odd = freedom % 2;
  let term = odd ? cosine : 1;
  let series = 0;
  for (let power = odd; power <= freedom - 2; power += 2) {
    series += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? (angle + sine * series) * 2 / Math.PI : sine * series;
}
