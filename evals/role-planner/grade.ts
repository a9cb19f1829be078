import { grade } from "../_lib/grader.ts";
import { mentions } from "../_lib/mentions.ts";

grade({ mentions });
