package howdah.job;

import howdah.engine.pass.Count;
import howdah.run.Attempt;
import howdah.run.Outcome;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What became of the rows of a job's input. Only a join has unmatched rows. */
record RowCounts(long read, long filtered, long written, @Nullable Long unmatched) {
  /**
   * What one attempt counted. A join job tells only of its first table, and if it left rows unread,
   * it cannot know which had a partner.
   *
   * @param inputs how many of the job's tables are its inputs
   */
  static RowCounts of(String type, Attempt attempt, int inputs, Outcome.Verified success) {
    Map<String, Long> counted = success.counters().getOrDefault(Count.GROUP, Map.of());
    ToLongFunction<String> count = name -> counted.getOrDefault(name, 0L);
    boolean join = type.equals("join");
    long read =
        IntStream.range(0, attempt.reads().size())
            .filter(i -> attempt.reads().get(i) < (join ? 1 : inputs))
            .mapToLong(success.rowsRead()::get)
            .sum();
    return new RowCounts(
        read,
        count.applyAsLong(Count.FILTERED.name()),
        success.output().rowCount(),
        join && count.applyAsLong(Count.SKIPPED.name()) == 0
            ? count.applyAsLong(Count.UNMATCHED.name())
            : null);
  }

  /** These counts together with those of the attempts before, of which the first did any join. */
  RowCounts after(@Nullable RowCounts earlier) {
    return earlier == null
        ? this
        : new RowCounts(
            earlier.read + read, earlier.filtered + filtered, written, earlier.unmatched);
  }
}
