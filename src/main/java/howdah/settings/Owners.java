package howdah.settings;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.List;

/** How the settings name owners. */
public final class Owners {
  /** Stands for every owner. */
  public static final String ANYONE = "*";

  private Owners() {}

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
