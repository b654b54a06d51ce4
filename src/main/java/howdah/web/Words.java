package howdah.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How users' text is compared, and how it is shown in a message. */
public final class Words {
  private static final int QUOTED_LENGTH = 120;
  private static final int NAMES_LISTED = 40;
  private static final int LONGEST_RUN_OF_MARKS = 200;

  private Words() {}

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** NFC. Putting a run of combining marks in order takes its length squared, hence the limit. */
  public static String normalize(String text) {
    for (int i = 0, run = 0;
        text.length() > LONGEST_RUN_OF_MARKS && i < text.length();
        i += Character.charCount(text.codePointAt(i))) {
      int type = Character.getType(text.codePointAt(i));
      run =
          type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK
              ? run + 1
              : 0;
      if (run > LONGEST_RUN_OF_MARKS) {
        throw new HowdahException(
            ErrorCode.LIMIT_EXCEEDED,
            quote(text)
                + " is over the limit of "
                + LONGEST_RUN_OF_MARKS
                + " combining marks in a row.");
      }
    }
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** The text with a stand-in for each character that PostgreSQL cannot hold. */
  public static String storable(String text) {
    return new String(text.getBytes(UTF_8), UTF_8).replace('\0', '?');
  }

  public static String shorten(String text) {
    return text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "…" : text;
  }

  public static String quote(String text) {
    return "'"
        + storable(shorten(text)).replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")
        + "'";
  }

  public static String list(Collection<String> names) {
    String more =
        names.size() > NAMES_LISTED ? " and " + (names.size() - NAMES_LISTED) + " more" : "";
    return names.stream().limit(NAMES_LISTED).map(Words::shorten).collect(joining(", ")) + more;
  }

  /** Sentences, each after a space, that give the nearest known name and then all of them. */
  public static String suggest(String unknown, Collection<String> known) {
    if (known.isEmpty()) {
      return " None is expected here.";
    }
    String given = lower(shorten(unknown));
    ToIntFunction<String> distance =
        name -> LevenshteinDistance.getDefaultInstance().apply(given, lower(shorten(name)));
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
