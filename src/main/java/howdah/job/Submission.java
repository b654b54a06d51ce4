package howdah.job;

import howdah.storage.Column;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A call that submits a job.
 *
 * @param subject that of the caller's token, or else the name of their key's owner
 * @param key its {@code Idempotency-Key}
 * @param defaultExpiry in seconds, for a request that gives none
 * @param checkColumns throws if the call could not be answered from a result with these columns
 */
record Submission(
    String owner,
    String subject,
    @Nullable String key,
    JobRequest request,
    @Nullable Long defaultExpiry,
    Consumer<List<Column>> checkColumns) {
  Submission(String owner, String subject, @Nullable String key, JobRequest request) {
    this(owner, subject, key, request, null, any -> {});
  }

  @Nullable Long expiresAfterSeconds() {
    Long given = request.expiresAfterSeconds();
    // A call with a default also reads the rows, for which its job must last a moment.
    return defaultExpiry == null
        ? given
        : given == null ? defaultExpiry : Long.valueOf(Math.max(1, given));
  }
}
