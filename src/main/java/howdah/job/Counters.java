package howdah.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.mapreduce.pass.Count;
import java.util.Map;

/** A job's counters, which it keeps as the JSON that its status shows. */
final class Counters {
  private Counters() {}

  /** Adds an attempt's groups, each under its name with the prefix in front. */
  static String add(String counters, String prefix, Map<String, Map<String, Long>> groups) {
    ObjectNode all = StoredJson.parse(counters);
    groups.forEach((group, values) -> values.forEach(all.putObject(prefix + group)::put));
    return all.toString();
  }

  /**
   * What was read, filtered and unmatched is what the job's first attempt counted. A join that left
   * rows unread cannot know which had a partner.
   */
  static RowCounts rowCounts(String counters, long written, boolean joins) {
    JsonNode first = StoredJson.parse(counters).path(Count.GROUP);
    return new RowCounts(
        first.path(Count.read(0)).asLong(),
        first.path(Count.FILTERED.name()).asLong(),
        written,
        (joins && first.path(Count.SKIPPED.name()).asLong() == 0)
            ? first.path(Count.UNMATCHED.name()).asLong()
            : null);
  }
}
