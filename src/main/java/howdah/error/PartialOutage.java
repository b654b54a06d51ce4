package howdah.error;

import org.jspecify.annotations.Nullable;

/**
 * As the cause of a 503, it says that most other work of the same kind does not need what is away,
 * and is not to be turned away too.
 */
public final class PartialOutage extends Exception {
  private static final long serialVersionUID = 1;

  public PartialOutage(@Nullable Throwable cause) {
    super(null, cause, false, false);
  }
}
