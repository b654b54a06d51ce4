package howdah.job;

/** What a job's attempts run at present. */
enum Work {
  /** The stages of its plan. */
  QUERY,
  /** The program that its type names. */
  PROGRAM,
  /**
   * Its {@link howdah.publish.Publication}, once it has its result and if it has an {@code output}.
   */
  PUBLICATION
}
