package howdah.error;

import static java.util.stream.Collectors.joining;

import howdah.text.Text;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.ToIntFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How users' text, names and sizes are shown in a message. */
public final class Messages {
  private static final int QUOTED_LENGTH = 120;
  private static final int NAMES_LISTED = 40;

  private Messages() {}

  /** The start of a user's text, in a form that PostgreSQL can store. */
  public static String shorten(String text) {
    if (text.length() <= QUOTED_LENGTH) {
      return Text.storable(text);
    }
    boolean splitsPair = Character.isHighSurrogate(text.charAt(QUOTED_LENGTH - 1));
    return Text.storable(text.substring(0, QUOTED_LENGTH - (splitsPair ? 1 : 0))) + "…";
  }

  /** A long path loses its middle, since its end tells it from the others. */
  public static String fileName(String name) {
    return StringUtils.abbreviateMiddle(name, "…", 2 * QUOTED_LENGTH);
  }

  public static String quote(String text) {
    return "'" + shorten(text).replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r") + "'";
  }

  public static String list(Collection<String> names) {
    String more =
        names.size() > NAMES_LISTED ? " and " + (names.size() - NAMES_LISTED) + " more" : "";
    return names.stream().limit(NAMES_LISTED).map(Messages::shorten).collect(joining(", ")) + more;
  }

  /** Sentences, each after a space, that give the nearest known name and then all of them. */
  public static String suggest(String unknown, Collection<String> known) {
    if (known.isEmpty()) {
      return " None is expected here.";
    }
    String given = Text.lower(shorten(unknown));
    ToIntFunction<String> distance =
        name -> LevenshteinDistance.getDefaultInstance().apply(given, Text.lower(shorten(name)));
    String nearest = Collections.min(known, Comparator.comparingInt(distance));
    boolean close = distance.applyAsInt(nearest) <= Math.max(2, given.length() / 2);
    return (close ? " Did you mean " + quote(nearest) + "?" : "")
        + " There are: "
        + list(known)
        + ".";
  }

  public static String size(long bytes) {
    String[] units = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, units.length - 1);
    return (bytes >> (10 * unit)) + " " + units[unit];
  }
}
