package howdah.http.paging;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import howdah.engine.spelling.Unicode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.Ids;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The small map of strings by which a caller finds its jobs and datasets again. */
public final class Labels {
  public static final int MOST = 20;
  private static final int LONGEST_VALUE = 256;
  private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{N}_./-]{1,63}");

  private Labels() {}

  /** A refusal blames {@code field}. */
  public static SortedMap<String, String> checked(String field, SortedMap<String, String> labels) {
    if (labels.size() > MOST) {
      throw HowdahException.overLimit(field, "it is over the limit of " + MOST + " labels.");
    }
    labels.forEach(
        (key, value) -> {
          if (!KEY.matcher(key).matches()) {
            throw HowdahException.invalid(
                field,
                Messages.quote(key)
                    + " is not a key, which is up to 63 letters, digits and _ . / -.");
          } else if (value.length() > LONGEST_VALUE) {
            throw HowdahException.overLimit(
                field + "." + key, "it is over the limit of " + LONGEST_VALUE + " characters.");
          }
        });
    return labels;
  }

  /** The labels that a query gives, each as {@code key:value}. */
  public static SortedMap<String, String> parse(List<String> given) {
    SortedMap<String, String> labels = new TreeMap<>();
    for (String label : given) {
      Map.Entry<String, String> pair = split(label);
      if (labels.put(pair.getKey(), pair.getValue()) != null) {
        throw HowdahException.invalid("label", Messages.quote(pair.getKey()) + " is given twice.");
      }
    }
    return checked("label", labels);
  }

  /** The SQL condition that a row has {@code label}, which is written as {@code key:value}. */
  public static Listings.Condition condition(String label) {
    Map.Entry<String, String> pair = split(label);
    // The first test lets PostgreSQL use its partial index.
    return Listings.Condition.of(
        "labels <> '{}' and labels @> ?::jsonb",
        JsonNodeFactory.instance.objectNode().put(pair.getKey(), pair.getValue()).toString());
  }

  private static Map.Entry<String, String> split(String label) {
    int colon = label.indexOf(':');
    if (colon < 1) {
      throw HowdahException.invalid("label", "write it as key:value.");
    }
    return Map.entry(label.substring(0, colon), Unicode.normalize(label.substring(colon + 1)));
  }

  /** A request's hash with its labels. None adds nothing, so hashes stay equal across releases. */
  public static String hash(String hash, Map<String, String> labels) {
    return labels.isEmpty()
        ? hash
        : Ids.hash(
            hash,
            new TreeMap<>(labels)
                .entrySet().stream()
                    .map(each -> Ids.hash(each.getKey(), each.getValue()))
                    .toList());
  }
}
