package howdah.job;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.engine.pass.Count;
import howdah.run.Outcome;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    name = "Counts",
    description =
        "Rows of the input, those that where dropped, rows of the result and, for a join, the input's rows without a partner.")
public record RowCounts(
    long read,
    long filtered,
    long written,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long unmatched) {
  /**
   * What one attempt counted. A join that left rows unread cannot know which had a partner.
   *
   * @param inputs how many of the job's tables are its inputs
   * @param countsUnmatched see {@link howdah.jobtype.plan.JobType#countsUnmatched}
   */
  static RowCounts of(Outcome.Verified success, int inputs, boolean countsUnmatched) {
    Map<String, Long> counters = success.counters().getOrDefault(Count.GROUP, Map.of());
    ToLongFunction<Count> count = counter -> counters.getOrDefault(counter.name(), 0L);
    return new RowCounts(
        success.rowsRead().stream()
            .limit(countsUnmatched ? 1 : inputs)
            .mapToLong(Long::longValue)
            .sum(),
        count.applyAsLong(Count.FILTERED),
        success.output().rowCount(),
        countsUnmatched && count.applyAsLong(Count.SKIPPED) == 0
            ? count.applyAsLong(Count.UNMATCHED)
            : null);
  }

  /** Adds the earlier attempts' counts to these, but keeps this attempt's {@code written}. */
  RowCounts after(@Nullable RowCounts earlier) {
    return earlier == null
        ? this
        : new RowCounts(
            earlier.read + read,
            earlier.filtered + filtered,
            written,
            earlier.unmatched == null || unmatched == null ? null : earlier.unmatched + unmatched);
  }
}
