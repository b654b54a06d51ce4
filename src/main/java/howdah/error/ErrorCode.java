package howdah.error;

/** Every way in which a call, a dataset or a job can fail. Clients rely on the names. */
public enum ErrorCode {
  MALFORMED_REQUEST(false),
  UNAUTHENTICATED(false),
  FORBIDDEN(false),
  PATH_NOT_ALLOWED(false),
  NOT_FOUND(false),
  METHOD_NOT_ALLOWED(false),
  JOB_NOT_FINISHED(true),
  JOB_HAS_NO_RESULT(false),
  DATASET_NOT_READY(true),
  IN_USE(true),
  NAME_TAKEN(false),
  PATH_EXISTS(false),
  INPUT_CHANGED(false),
  LIMIT_EXCEEDED(false),
  INVALID_PARAMETER(false),
  UNREADABLE_FILE(false),
  UNWRITABLE_VALUE(false),
  IDEMPOTENCY_KEY_REUSED(false),
  TOO_MANY_JOBS(true),
  INTERNAL_ERROR(false),
  DATA_DAMAGED(false),
  BACKEND_UNAVAILABLE(true),

  // These appear only in a job's error.
  INPUT_FAILED(false),
  TIMED_OUT(true),
  TASK_FAILED(false),
  PROGRAM_FAILED(false),
  UNREADABLE_OUTPUT(false),
  OUT_OF_SPACE(true),
  APPLICATION_REJECTED(false),
  APPLICATION_KILLED(true),
  CLUSTER_FAULT(true);

  /** Whether the same request may succeed later. */
  final boolean retryable;

  ErrorCode(boolean retryable) {
    this.retryable = retryable;
  }
}
