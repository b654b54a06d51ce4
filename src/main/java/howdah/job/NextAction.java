package howdah.job;

/** What must be done for a job next. Each {@code WorkQueue} in {@link Scheduling} claims by it. */
enum NextAction {
  /** Look at the inputs again, once they have finished. */
  AWAIT_INPUTS,
  START_LOCALLY,
  START_ON_YARN,
  /** Poll the recorded attempt. */
  FOLLOW,
  /** Copy the last stage's rows into PostgreSQL. */
  LOAD,
  /** End whatever still runs, and then the job, as cancelled or failed. */
  STOP,
  NONE
}
