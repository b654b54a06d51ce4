package howdah.webhook;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.text.Text;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The schemes, hosts and ports to which the administrator lets webhooks go. */
@Startup
@Singleton
public class Destinations {
  private static final int LONGEST_URL = 2000;
  private static final Pattern ENTRY =
      Pattern.compile("(https?)://(\\*\\.)?([a-z0-9.-]+|\\[[0-9a-f:.]+\\])(?::(\\d{1,5}|\\*))?/?");

  /** The port is digits, or a star for any. */
  private record Allowed(String scheme, boolean subdomains, String host, String port) {
    boolean has(URI url) {
      String given = Text.lower(url.getHost());
      String givenPort = url.getPort() < 0 ? defaultPort(scheme) : String.valueOf(url.getPort());
      return scheme.equalsIgnoreCase(url.getScheme())
          && (subdomains ? given.endsWith("." + host) : given.equals(host))
          && (port.equals("*") || port.equals(givenPort));
    }
  }

  private final List<Allowed> allowed = new ArrayList<>();

  Destinations(Settings settings) {
    for (String entry : settings.webhooks().destinations().orElse(List.of())) {
      Matcher parts = ENTRY.matcher(Text.lower(entry.strip()));
      if (!parts.matches()) {
        throw new ConfigurationException(
            "HOWDAH_WEBHOOKS_DESTINATIONS has "
                + Messages.quote(entry)
                + ", which is not a scheme, a host and perhaps a port, as https://hooks.example.com is.");
      }
      String scheme = parts.group(1);
      allowed.add(
          new Allowed(
              scheme,
              parts.group(2) != null,
              parts.group(3),
              requireNonNullElse(parts.group(4), defaultPort(scheme))));
    }
  }

  private static String defaultPort(String scheme) {
    return scheme.equals("https") ? "443" : "80";
  }

  /** Refuses a URL that is not allowed. It goes by the text alone, and makes no DNS look-up. */
  public URI check(String text) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException e) {
      throw refusal("it is not a URL: " + Text.lower(e.getReason()) + ".");
    }
    if (text.length() > LONGEST_URL) {
      throw refusal("it is longer than " + LONGEST_URL + " characters.");
    } else if (url.getHost() == null || url.getRawUserInfo() != null || url.getPort() > 0xFFFF) {
      throw refusal(
          "give a URL such as https://hooks.example.com/done, with no user or password in it.");
    } else if (allowed.stream().noneMatch(each -> each.has(url))) {
      throw refusal(
          "webhooks may not go to this scheme, host and port. The administrator lists those that they may go to.");
    }
    return url;
  }

  private static HowdahException refusal(String problem) {
    return HowdahException.invalid("notify.url", problem);
  }
}
