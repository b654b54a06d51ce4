package howdah.hadoop;

import howdah.settings.Owners;
import howdah.settings.Settings;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The YARN queue that each owner's applications go to. */
@Startup
@Singleton
public class Queues {

  private final Map<String, String> byOwner = new HashMap<>();

  Queues(Settings settings) {
    settings.yarn().queue().ifPresent(queue -> byOwner.put(Owners.ANYONE, queue));
    Owners.entries(
            settings,
            "HOWDAH_YARN_QUEUES",
            settings.yarn().queues(),
            queue -> queue.matches("[\\w.-]+"),
            "owner:queue, as team:reports is")
        .forEach(each -> byOwner.put(each.owner(), each.value()));
  }

  /** The owner's queue, or empty if the cluster is to choose one. */
  public Optional<String> of(String owner) {
    return Optional.ofNullable(byOwner.getOrDefault(owner, byOwner.get(Owners.ANYONE)));
  }
}
