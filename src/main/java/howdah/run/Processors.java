package howdah.run;

import howdah.task.Parallelism;

/** The cores at hand: in all, and on the one machine that has the most. */
public record Processors(int total, int onOneMachine) {
  /** How many threads a single process should use. */
  int threads() {
    return Math.min(Parallelism.MOST_THREADS, onOneMachine);
  }
}
