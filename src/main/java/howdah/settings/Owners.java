package howdah.settings;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * How the settings and the API name owners: by a key's owner, or as {@code oidc:} and a token's
 * claim.
 */
public final class Owners {
  /** Stands for every owner. */
  public static final String ANYONE = "*";

  /** The pattern of the name that a key gives its owner. */
  public static final String KEY_OWNER = "[\\w.@-]{1,100}";

  private static final String OIDC = "oidc:";
  private static final String KEY = "key:";

  /** What a setting gives an owner, as in {@code team:100G}. */
  public record Entry(String owner, String value) {}

  private Owners() {}

  /** Reads a setting's entries. One that is not of the {@code form} stops start-up. */
  public static List<Entry> entries(
      Settings settings,
      String variable,
      Optional<List<String>> given,
      Predicate<String> isValue,
      String form) {
    List<Entry> entries = new ArrayList<>();
    for (String entry : given.orElse(List.of())) {
      String text = entry.strip();
      int colon = text.lastIndexOf(':');
      if (colon < 1 || !isValue.test(text.substring(colon + 1))) {
        throw new ConfigurationException(
            variable + " has '" + entry + "', which is not " + form + ".");
      }
      entries.add(
          new Entry(
              named(text.substring(0, colon), variable, settings), text.substring(colon + 1)));
    }
    return entries;
  }

  /** The owner's name as the database stores it. A misspelt {@code name} stops start-up. */
  public static String named(String name, String variable, Settings settings) {
    if (name.equals(ANYONE)) {
      return name;
    } else if ((name.startsWith(OIDC) && settings.oidc().issuer().isPresent())
        || settings.keys().orElse(List.of()).stream()
            .anyMatch(key -> key.strip().startsWith(name + ":"))) {
      return stored(name, settings);
    }
    throw new ConfigurationException(
        variable + " names '" + name + "', who has no key. Name a token's owner as oidc:SUBJECT.");
  }

  /** As {@link #named}, whether or not there is such an owner. */
  public static String stored(String name, Settings settings) {
    return name.startsWith(OIDC)
        ? OIDC + settings.oidc().issuer().orElse("") + " " + name.substring(OIDC.length())
        : KEY + name;
  }

  /** The inverse of {@link #stored}. */
  public static String shown(String owner) {
    return owner.startsWith(KEY)
        ? owner.substring(KEY.length())
        : OIDC + owner.substring(owner.indexOf(' ') + 1);
  }

  /** Whether an owner, or all of them, could be named so. */
  public static boolean isName(String name) {
    return name.equals(ANYONE) || name.matches(KEY_OWNER + "|(?s)" + OIDC + ".+");
  }
}
