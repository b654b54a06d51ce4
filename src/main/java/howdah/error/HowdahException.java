package howdah.error;

import howdah.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure that is explained to the user. Its message is the problem's detail. */
public final class HowdahException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Failure failure;

  public HowdahException(Failure failure, @Nullable Throwable cause) {
    super(failure.detail(), cause, true, false);
    this.failure = failure;
  }

  public HowdahException(ErrorCode code, String detail) {
    this(Failure.of(code, detail), null);
  }

  /** Blames one field, and names it in front of the detail. */
  public static HowdahException invalid(String field, String message) {
    return blaming(ErrorCode.INVALID_PARAMETER, field, field + ": " + message, message);
  }

  public static HowdahException overLimit(String field, String message) {
    return blaming(ErrorCode.LIMIT_EXCEEDED, field, field + ": " + message, message);
  }

  public static HowdahException unreadable(String detail) {
    return blaming(ErrorCode.UNREADABLE_FILE, "file", detail, detail);
  }

  public static HowdahException notFound(String kind, String id) {
    String mixUp = "";
    if (kind.equals("job") && id.startsWith("ds_")) {
      mixUp =
          " That is a dataset's id. A job's id is in the answer to POST /v1/jobs; a dataset's own rows are at /v1/datasets/{id}/rows.";
    } else if (kind.equals("dataset") && id.startsWith("job_")) {
      mixUp = " That is a job's id. Its rows are at /v1/jobs/{id}/results.";
    }
    return new HowdahException(
        ErrorCode.NOT_FOUND, "There is no " + kind + " " + Messages.quote(id) + "." + mixUp);
  }

  public static HowdahException unavailable(String detail, @Nullable Throwable cause) {
    return new HowdahException(Failure.of(ErrorCode.BACKEND_UNAVAILABLE, detail), cause);
  }

  private static HowdahException blaming(
      ErrorCode code, String field, String detail, String message) {
    return new HowdahException(
        new Failure(
            code, detail, false, List.of(new Violation(field, Text.storable(message))), null),
        null);
  }

  /** The same failure, with the upload options that might fix it, likeliest first. */
  public HowdahException with(List<Remedy> remedies) {
    return new HowdahException(
        new Failure(
            failure.code(), failure.detail(), failure.retryable(), failure.violations(), remedies),
        getCause());
  }

  public Failure failure() {
    return failure;
  }
}
