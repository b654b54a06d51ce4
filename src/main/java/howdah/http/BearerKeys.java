package howdah.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.settings.Owners;
import howdah.text.Ids;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The configured bearer keys. Only their hashes are kept, and no message holds one. */
final class BearerKeys {
  private static final Pattern ENTRY =
      Pattern.compile("(" + Owners.KEY_OWNER + "):([\\x21-\\x7E]*)");
  private static final int SHORTEST = 32;

  private record Key(String owner, String hash) {}

  private final List<Key> keys = new ArrayList<>();

  BearerKeys(List<String> entries) {
    for (String entry : entries) {
      String which = "Entry " + (keys.size() + 1) + " of HOWDAH_KEYS ";
      Matcher parts = ENTRY.matcher(entry.strip());
      if (!parts.matches()) {
        throw new ConfigurationException(
            which + "is not owner:key, with an owner of letters, digits and . _ @ -");
      }
      if (parts.group(2).length() < SHORTEST) {
        throw new ConfigurationException(
            which
                + "has a key of under "
                + SHORTEST
                + " characters. Make one with: openssl rand -hex 24");
      }
      if (ownerOf(parts.group(2)).isPresent()) {
        throw new ConfigurationException(which + "repeats a key.");
      }
      keys.add(new Key("key:" + parts.group(1), Ids.hash(parts.group(2))));
    }
  }

  /** Compares with every key, each in constant time. */
  Optional<String> ownerOf(String bearer) {
    byte[] hash = Ids.hash(bearer).getBytes(UTF_8);
    String owner = null;
    for (Key key : keys) {
      if (MessageDigest.isEqual(hash, key.hash().getBytes(UTF_8))) {
        owner = key.owner();
      }
    }
    return Optional.ofNullable(owner);
  }
}
