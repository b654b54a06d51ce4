package howdah.job;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.http.paging.Listings;
import howdah.jobtype.plan.Field;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** The small map of strings by which a caller finds its jobs again. */
final class Labels {
  private static final int MOST = 20;
  private static final int LONGEST_VALUE = 256;
  private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{N}_./-]{1,63}");

  static final Field<SortedMap<String, String>> FIELD =
      Field.textsByName(
              "labels", "Up to " + MOST + " strings of your own, by which jobs can be listed.")
          .withDefault(Map.of());

  private Labels() {}

  static SortedMap<String, String> checked(SortedMap<String, String> labels) {
    if (labels.size() > MOST) {
      throw HowdahException.overLimit(FIELD.name(), "it is over the limit of " + MOST + " labels.");
    }
    labels.forEach(
        (key, value) -> {
          if (!KEY.matcher(key).matches()) {
            throw HowdahException.invalid(
                FIELD.name(),
                Messages.quote(key)
                    + " is not a key, which is up to 63 letters, digits and _ . / -.");
          } else if (value.length() > LONGEST_VALUE) {
            throw HowdahException.overLimit(
                FIELD.name() + "." + key,
                "it is over the limit of " + LONGEST_VALUE + " characters.");
          }
        });
    return labels;
  }

  /** The SQL condition that a job has {@code label}, which is written as {@code key:value}. */
  static Listings.Condition condition(String label) {
    int colon = label.indexOf(':');
    if (colon < 1) {
      throw HowdahException.invalid("label", "write it as key:value.");
    }
    ObjectNode wanted = JsonNodeFactory.instance.objectNode();
    wanted.put(label.substring(0, colon), Unicode.normalize(label.substring(colon + 1)));
    // The first test lets PostgreSQL use its partial index.
    return new Listings.Condition("labels <> '{}' and labels @> ?::jsonb", wanted.toString());
  }
}
