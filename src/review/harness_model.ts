export interface HarnessModel {
  harness: string;
  model: string;
}

/** As `--model` takes it. */
export function targetName({ harness, model }: HarnessModel): string {
  return `${harness}:${model}`;
}
