package howdah.job;

/** What must be done for a job next. Each {@code WorkQueue} in {@link Scheduling} claims by it. */
enum NextAction {
  /** Look at the inputs again, once they have finished. */
  AWAIT_INPUTS,
  /** Find out how much it will read: of large tables in place, or in a further stage. */
  CHOOSE_ENGINE,
  START_LOCALLY,
  START_ON_YARN,
  /** The same for a program, which also needs room for its driver on the replica. */
  START_PROGRAM,
  /** Poll the recorded attempt. */
  FOLLOW,
  /** Copy the last stage's rows into PostgreSQL. */
  LOAD,
  /** Rename the draft that its last attempt wrote. Nothing can stop the job any more. */
  PUBLISH,
  /** End whatever still runs, and then the job, as cancelled or failed. */
  STOP,
  NONE
}
