import { grade } from "../_lib/grader.ts";
import { killsMutants } from "../_lib/mutants.ts";

grade({ kills_mutants: killsMutants });
