package howdah.engine.spelling;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Time zones by name, in any letter case. */
public final class Zones {
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]++");
  private static final Map<String, String> REGIONS = new HashMap<>();
  private static final Map<String, ZoneId> ABBREVIATIONS = new HashMap<>();

  static {
    for (String id : ZoneId.getAvailableZoneIds()) {
      if (id.contains("/") || id.equals("UTC") || id.equals("GMT")) {
        REGIONS.put(id.toUpperCase(Locale.ROOT), id);
      }
    }
    abbreviate(-10, "HST");
    abbreviate(-9, "AKST");
    abbreviate(-8, "PST", "AKDT");
    abbreviate(-7, "MST", "PDT");
    abbreviate(-6, "CST", "MDT");
    abbreviate(-5, "EST", "CDT");
    abbreviate(-4, "EDT");
    abbreviate(0, "WET");
    abbreviate(1, "CET", "WEST", "BST", "MEZ");
    abbreviate(2, "EET", "CEST", "MESZ", "SAST");
    abbreviate(3, "EEST", "MSK");
    abbreviate(8, "SGT", "HKT", "AWST");
    abbreviate(9, "JST", "KST");
    abbreviate(10, "AEST");
    abbreviate(11, "AEDT");
    abbreviate(12, "NZST");
    abbreviate(13, "NZDT");
  }

  private Zones() {}

  private static void abbreviate(int hours, String... names) {
    for (String name : names) {
      ABBREVIATIONS.put(name, ZoneOffset.ofHours(hours));
    }
  }

  /** UTC, or a zone such as Europe/Berlin. Such a name means one thing everywhere. */
  public static @Nullable ZoneId region(String name) {
    String id = REGIONS.get(name.toUpperCase(Locale.ROOT));
    return id == null ? null : ZoneId.of(id);
  }

  /** A region, or an abbreviation in its commonest meaning, which may not be the writer's. */
  static @Nullable ZoneId commonlyMeantBy(String name) {
    return ABBREVIATIONS.containsKey(name) ? ABBREVIATIONS.get(name) : region(name);
  }

  /** The text with the offset in place of its first abbreviation, if it has a known one. */
  static String withOffset(String text) {
    for (Matcher word = CAPITALS.matcher(text); word.find(); ) {
      ZoneId offset = ABBREVIATIONS.get(word.group());
      if (offset != null) {
        return text.substring(0, word.start()) + offset.getId() + text.substring(word.end());
      }
    }
    return text;
  }

  /** As in PostgreSQL, a time that a change of the clocks repeats is the later of the two. */
  public static LocalDateTime toUtc(LocalDateTime local, ZoneId zone) {
    return local
        .atZone(zone)
        .withLaterOffsetAtOverlap()
        .withZoneSameInstant(ZoneOffset.UTC)
        .toLocalDateTime();
  }
}
