package howdah.work;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Turns calls away once a stopping replica's shutdown delay is over. Quarkus waits for the requests
 * in flight but goes on taking new ones, so under load it would wait until its timeout cut some
 * off.
 */
@Singleton
public class Draining {
  /** Fired when calls start to be turned away. */
  public record Begun() {}

  private volatile boolean begun;

  void schedule(
      @Observes ShutdownDelayInitiatedEvent stopping,
      @ConfigProperty(name = "quarkus.shutdown.delay") Optional<Duration> delay,
      Event<Begun> event) {
    CompletableFuture.delayedExecutor(
            delay.orElse(Duration.ZERO).toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(
            () -> {
              begun = true;
              event.fire(new Begun());
            });
  }

  public boolean hasBegun() {
    return begun;
  }
}
