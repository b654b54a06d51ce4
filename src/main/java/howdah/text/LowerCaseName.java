package howdah.text;

import java.util.Locale;

/** An enum that users write, and are shown, in lower case. */
public interface LowerCaseName {
  String name();

  default String spelling() {
    return Text.lower(name());
  }

  static <E extends Enum<E>> E parse(Class<E> type, String text) {
    return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
  }
}
