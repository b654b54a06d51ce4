package howdah.settings;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How the settings name owners. */
public final class Owners {
  /** Stands for every owner. */
  public static final String ANYONE = "*";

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
    } else if (name.startsWith("oidc:") && settings.oidc().issuer().isPresent()) {
      return "oidc:" + settings.oidc().issuer().get() + " " + name.substring("oidc:".length());
    } else if (settings.keys().orElse(List.of()).stream()
        .anyMatch(key -> key.strip().startsWith(name + ":"))) {
      return "key:" + name;
    }
    throw new ConfigurationException(
        variable + " names '" + name + "', who has no key. Name a token's owner as oidc:SUBJECT.");
  }
}
