package howdah.job;

/** What must be done for a job next. Each {@code WorkQueue} in {@link Scheduling} claims by it. */
enum NextAction {
  /** Look at the inputs again, once they have finished. */
  AWAIT_INPUTS,
  /** Have {@link Routing} choose an engine, by how much the next attempt will read. */
  CHOOSE_ENGINE,
  /** Try a quick run, which either finishes the query or leaves it to an attempt. */
  RUN_QUICKLY,
  START_LOCALLY,
  START_ON_YARN,
  /** Start a program on YARN, which also needs room for its driver on the replica. */
  START_PROGRAM,
  /** Poll the recorded attempt. */
  FOLLOW,
  /** Copy the last stage's rows into PostgreSQL. */
  LOAD,
  /**
   * Move its publication's draft into place, or its result into its table. Nothing can stop the job
   * any more.
   */
  PUBLISH,
  /** End whatever still runs, and then the job, as cancelled or failed. */
  STOP,
  NONE
}
