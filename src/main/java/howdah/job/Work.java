package howdah.job;

/** What a job's attempts run at present. */
enum Work {
  /** The stages of its plan. */
  QUERY,
  /** The program that its type names. */
  PROGRAM,
  /** The publication of its result, which comes last if the job has an {@code output}. */
  PUBLICATION
}
