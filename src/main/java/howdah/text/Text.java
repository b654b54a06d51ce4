package howdah.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** Changes to text that must come out the same on every machine. */
public final class Text {
  private Text() {}

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** The text with a stand-in for each character that PostgreSQL cannot hold. */
  public static String storable(String text) {
    return new String(text.getBytes(UTF_8), UTF_8).replace('\0', '?');
  }
}
