package howdah.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
}
