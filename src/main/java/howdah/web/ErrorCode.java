package howdah.web;

/** Every way in which a call, a dataset or a job can fail. Clients rely on the names. */
public enum ErrorCode {
  MALFORMED_REQUEST(400, false),
  UNAUTHENTICATED(401, false),
  NOT_FOUND(404, false),
  METHOD_NOT_ALLOWED(405, false),
  JOB_NOT_FINISHED(409, true),
  JOB_HAS_NO_RESULT(409, false),
  DATASET_NOT_READY(409, true),
  IN_USE(409, true),
  LIMIT_EXCEEDED(413, false),
  INVALID_PARAMETER(422, false),
  UNREADABLE_FILE(422, false),
  IDEMPOTENCY_KEY_REUSED(422, false),
  TOO_MANY_JOBS(429, true),
  INTERNAL_ERROR(500, false),
  BACKEND_UNAVAILABLE(503, true),

  // These appear only in a job's error.
  INPUT_FAILED(500, false),
  TIMED_OUT(500, true),
  TASK_FAILED(500, false),
  OUT_OF_SPACE(500, true),
  APPLICATION_REJECTED(500, false),
  APPLICATION_KILLED(500, true),
  CLUSTER_FAULT(500, true);

  final int status;
  final boolean retryable;

  ErrorCode(int status, boolean retryable) {
    this.status = status;
    this.retryable = retryable;
  }
}
