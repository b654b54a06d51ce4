package howdah.hadoop;

import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.settings.Settings;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The YARN queue that each owner's applications go to. */
@Startup
@Singleton
public class Queues {
  private static final Pattern ENTRY = Pattern.compile("(.+):([\\w.-]+)");

  private final Map<String, String> byOwner = new HashMap<>();

  Queues(Settings settings) {
    settings.yarn().queue().ifPresent(queue -> byOwner.put(Owners.ANYONE, queue));
    for (String entry : settings.yarn().queues().orElse(List.of())) {
      Matcher parts = ENTRY.matcher(entry.strip());
      if (!parts.matches()) {
        throw new ConfigurationException(
            "HOWDAH_YARN_QUEUES has "
                + Messages.quote(entry)
                + ", which is not owner:queue, as team:reports is.");
      }
      byOwner.put(Owners.named(parts.group(1), "HOWDAH_YARN_QUEUES", settings), parts.group(2));
    }
  }

  /** The owner's queue, or empty if the cluster is to choose one. */
  public Optional<String> of(String owner) {
    return Optional.ofNullable(byOwner.getOrDefault(owner, byOwner.get(Owners.ANYONE)));
  }
}
