package howdah.error;

import howdah.engine.value.TooMuchDataException;
import howdah.format.file.FileException;
import howdah.format.parquet.UnwritableValueException;
import howdah.text.Ids;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.RollbackException;
import java.sql.SQLException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.transaction.xa.XAException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.logging.Logger;

/** Says what any exception means to a user, and keeps its internals to the log. */
public final class Failures {
  private static final Logger LOG = Logger.getLogger(Failures.class);

  /** Temporary classes of SQLSTATE: connection, idle session, deadlock, resources, shutdown. */
  private static final Pattern TEMPORARY = Pattern.compile("(08|25|40|53|55|57|58).*");

  private Failures() {}

  public static Failure explain(Throwable thrown) {
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (cause instanceof HowdahException known) {
        return known.failure();
      } else if (cause instanceof FileException file) {
        return ofFile(file.reason.name(), file.detail);
      } else if (cause instanceof TooMuchDataException) {
        return Failure.of(ErrorCode.LIMIT_EXCEEDED, String.valueOf(cause.getMessage()));
      } else if (cause instanceof UnwritableValueException) {
        return Failure.of(ErrorCode.UNWRITABLE_VALUE, String.valueOf(cause.getMessage()));
      }
      if (isDatabaseAway(cause)) {
        return Failure.of(ErrorCode.BACKEND_UNAVAILABLE, "PostgreSQL is unavailable.");
      }
    }
    String reference = Ids.next("error");
    LOG.errorf(thrown, "Unexpected %s", reference);
    return Failure.of(
        ErrorCode.INTERNAL_ERROR,
        "Howdah failed unexpectedly. Its log has the cause under " + reference + ".");
  }

  /** {@code reason} is the name of a {@link FileException}'s reason, and of an error code. */
  public static Failure ofFile(String reason, String detail) {
    ErrorCode code = ErrorCode.valueOf(reason);
    return code == ErrorCode.UNREADABLE_FILE
        ? HowdahException.unreadable(detail).failure()
        : Failure.of(code, detail);
  }

  /** The pool's own failures have no state, and a commit on a broken connection has no cause. */
  private static boolean isDatabaseAway(Throwable cause) {
    return cause instanceof SQLException sql
        ? sql.getSQLState() == null || TEMPORARY.matcher(sql.getSQLState()).matches()
        : cause instanceof TimeoutException
            || cause instanceof XAException
            || cause instanceof HeuristicMixedException
            || (cause instanceof RollbackException && cause.getCause() == null);
  }
}
