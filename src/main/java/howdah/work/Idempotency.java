package howdah.work;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import org.jspecify.annotations.Nullable;

/** The rules of a request's {@code Idempotency-Key}. */
public final class Idempotency {
  public static final String HEADER = "Idempotency-Key";
  public static final String DESCRIPTION =
      "Makes the call safe to repeat: the same key and request give the same dataset or job, even if that has since failed or been cancelled. To try again, use a new key.";
  private static final int LONGEST = 255;

  private Idempotency() {}

  public static void checkKey(@Nullable String key) {
    if (key != null && (key.isBlank() || key.length() > LONGEST)) {
      throw HowdahException.invalid(HEADER, "give 1 to " + LONGEST + " characters.");
    }
  }

  /** Refuses a request unless it has the hash of the one that first used its key. */
  public static void checkRepeats(String requestHash, String firstHash, String firstId) {
    if (!requestHash.equals(firstHash)) {
      throw new HowdahException(
          ErrorCode.IDEMPOTENCY_KEY_REUSED,
          "This "
              + HEADER
              + " made "
              + firstId
              + " from a different request. Use a new key for a new request.");
    }
  }
}
